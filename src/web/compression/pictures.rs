//! The three pictures, and the story of the tile under the pointer.

use yew::prelude::*;

use super::Shared;
use super::canvas::Canvas;
use crate::d3d12::TILE;
use crate::figure::compression::{LegendEntry, Panel, Sheet, fit};
use crate::web::playground::prose;
use crate::web::session::SessionHandle;
use crate::web::ui::use_width;
use crate::wording::compression::{self as words, PICTURES};

/// Below this width the pictures stand one above the other, each beside its words.
const LEAST_FOR_ROW: u32 = 420;
const GAP: u32 = 12;
const MOST_HEIGHT: u32 = 224;

#[derive(PartialEq, Properties)]
pub(super) struct PicturesProps {
    pub session: SessionHandle,
    pub sheet: Shared<Sheet>,
    /// Counts the requests to show the sweep again.
    pub replays: u32,
    /// Stands between the pictures and the story.
    pub children: Html,
}

#[component]
pub(super) fn Pictures(PicturesProps { session, sheet: shared, replays, children }: &PicturesProps) -> Html {
    let (node, cursor) = (use_node_ref(), use_state_eq(|| None::<[u32; 2]>));
    let (width, sheet) = (use_width(&node), &*shared.0);
    let level = sheet.snapshot.level;
    let is_row = width >= LEAST_FOR_ROW;
    let size = fit(&level, [if is_row { (width - 2 * GAP) / 3 } else { (width * 4 / 9).max(128) }, MOST_HEIGHT]);
    let counts = level.size.map(|side| side.div_ceil(TILE));
    let tile = cursor.filter(|tile| tile[0] < counts[0] && tile[1] < counts[1]);
    let setter = cursor.setter();
    let point = Callback::from(move |tile| setter.set(tile));
    let onpointer = point.reform(move |event: PointerEvent| {
        let offsets = [event.offset_x(), event.offset_y()];
        Some(
            [0, 1].map(|axis| (offsets[axis].max(0) as u32).min(size[axis] - 1) * level.size[axis] / size[axis] / TILE),
        )
    });
    // A finger leaves as soon as it lifts, and should still get its answer.
    let onpointerleave = point.reform(move |event: PointerEvent| tile.filter(|_| event.pointer_type() == "touch"));
    let onkeydown = point.reform(move |event: KeyboardEvent| moved(&event, tile, counts));
    // A new key starts the sweep again.
    let run = sheet.barrier.iter().flat_map(|barrier| &barrier.passes).filter(|pass| pass.runs).count();
    let sweep = format!("{} {run} {replays}", sheet.step);
    let picture = |((index, panel), alternative): ((usize, Panel), String)| {
        let canvas = |is_earlier| html! { <Canvas sheet={shared.clone()} {panel} {size} {is_earlier} /> };
        let is_swept = index > 0 && sheet.before_pass.is_some();
        html! {
            <div class={classes!("compression-panel", (index == 2).then(|| sheet.verdict.0.class()))}>
                <div class="compression-title">{ sheet.titles[index].clone() }</div>
                <div class="compression-frame" role="img" aria-label={alternative}
                    onpointermove={onpointer.clone()} onpointerdown={onpointer.clone()} onpointerleave={onpointerleave.clone()}>
                    { canvas(false) }
                    <>{ for is_swept.then(|| html! { <div class="compression-sweep" key={sweep.clone()}>{ canvas(true) }</div> }) }</>
                    { for tile.map(|tile| marker(tile, level.size, size)) }
                </div>
                <div class="compression-caption">
                    if index == 1 { { for sheet.legend.iter().map(legend_entry) } } else { { sheet.captions[index / 2].clone() } }
                </div>
            </div>
        }
    };
    let story = match tile {
        Some(tile) => prose(&words::tile(&session.analysis, &sheet.snapshot, tile, sheet.understood), Some(session)),
        None => [sheet.primer, PICTURES.text("primer/hint")].join(" ").into(),
    };
    html! {
        <>
            <div ref={node} class={classes!("compression-pictures", is_row.then_some("in-a-row"))} role="group"
                aria-label={PICTURES.text("pictures")} tabindex="0" {onkeydown} onblur={point.reform(|_| None)}>
                { for sheet.panels().into_iter().enumerate().zip(sheet.alternatives()).map(picture) }
            </div>
            { children.clone() }
            <p class={classes!("compression-story", tile.is_none().then_some("muted"))} aria-live="polite">{ story }</p>
        </>
    }
}

/// Arrow keys move by one tile, or by eight with Shift. The first press starts in the middle.
fn moved(event: &KeyboardEvent, tile: Option<[u32; 2]>, counts: [u32; 2]) -> Option<[u32; 2]> {
    let (axis, direction) = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return tile,
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        "ArrowUp" => (1, -1),
        "ArrowDown" => (1, 1),
        "Escape" => return None,
        _ => return tile,
    };
    event.prevent_default();
    event.stop_propagation();
    let Some(mut tile) = tile else { return Some(counts.map(|count| count / 2)) };
    tile[axis] =
        tile[axis].saturating_add_signed(direction * if event.shift_key() { 8 } else { 1 }).min(counts[axis] - 1);
    Some(tile)
}

/// A frame around one tile, never too small to see.
fn marker(tile: [u32; 2], pixels: [u32; 2], size: [u32; 2]) -> Html {
    let [[x, width], [y, height]] = [0, 1].map(|axis| {
        let [start, end] = [tile[axis], tile[axis] + 1].map(|edge| (edge * TILE * size[axis] / pixels[axis]) as i32);
        [start - 2, end - start + 4]
    });
    let d = format!("M{x} {y}h{width}v{height}h-{width}z");
    html! { <svg class="compression-marker"><path d={d.clone()} /><path {d} /></svg> }
}

fn legend_entry(entry: &LegendEntry) -> Html {
    let [red, green, blue, alpha] = entry.color;
    html! {
        <div class="compression-key">
            <svg aria-hidden="true"><path d="M0 0h10v10H0z" fill={format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")} /></svg>
            <span>{ entry.label }</span>
            <span class="compression-number">{ entry.count() }</span>
        </div>
    }
}
