//! The three pictures, and the story of the tile under the pointer.

use super::canvas::{Canvas, Shot};
use crate::d3d12::TILE;
use crate::figure::compression::{LegendEntry, Loupe, Panel, Sheet, fit};
use crate::web::prelude::*;
use crate::wording::compression::PICTURES;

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
}

#[component]
pub(super) fn Pictures(PicturesProps { session, sheet: shared, replays }: &PicturesProps) -> Html {
    let words = session.words(&PICTURES);
    let (node, cursor) = (use_node_ref(), use_state_eq(|| None::<[u32; 2]>));
    let (width, sheet) = (use_width(&node), &*shared.0);
    let level = sheet.snapshot.level;
    let is_row = width >= LEAST_FOR_ROW;
    let size = fit(&level, [if is_row { (width - 2 * GAP) / 3 } else { (width * 4 / 9).max(128) }, MOST_HEIGHT]);
    let counts = level.size.map(|side| side.div_ceil(TILE));
    let tile = cursor.filter(|tile| tile[0] < counts[0] && tile[1] < counts[1]).unwrap_or(sheet.telling_tile);
    let loupe = Loupe::around(
        &sheet.snapshot,
        tile,
        if is_row { size[0].max(128) } else { width.saturating_sub(size[0] + GAP).min(168) },
    );
    let (pointed, keyed) = (cursor.setter(), cursor.setter());
    let onpointer = Callback::from(move |event: PointerEvent| {
        let offsets = [event.offset_x(), event.offset_y()];
        let under = |axis: usize| (offsets[axis].max(0) as u32).min(size[axis] - 1) * level.size[axis] / size[axis];
        pointed.set(Some([under(0) / TILE, under(1) / TILE]));
    });
    let onkeydown =
        move |event: KeyboardEvent| moved(&event, tile, counts).into_iter().for_each(|tile| keyed.set(Some(tile)));
    // A new key starts the sweep again.
    let run = sheet.barrier.iter().flat_map(|barrier| &barrier.passes).filter(|pass| pass.runs).count();
    let sweep = format!("{} {run} {replays}", sheet.step);
    let picture = |((index, panel), alternative): ((usize, Panel), String)| {
        let canvas = |shot| html! { <Canvas sheet={shared.clone()} {panel} {shot} /> };
        let is_swept = index > 0 && sheet.before_pass.is_some();
        let notes = if index == 1 { loupe.notes(&sheet.snapshot, words) } else { Vec::new() };
        html! {
            <div class={classes!("compression-panel", (index == 2).then(|| sheet.verdict.0.class()))}>
                <div class="compression-title">{ sheet.titles[index].clone() }</div>
                <div class="compression-frame" role="img" aria-label={alternative} onpointermove={onpointer.clone()} onpointerdown={onpointer.clone()}>
                    { canvas(Shot::Whole(size)) }
                    <>{ for is_swept.then(|| html! { <div class="compression-sweep" key={sweep.clone()}>{ canvas(Shot::Earlier(size)) }</div> }) }</>
                    { marker(&loupe, level.size, size) }
                </div>
                <div class="compression-loupe" aria-hidden="true">
                    { canvas(Shot::Magnified(loupe.clone())) }
                    <svg>{ for notes.into_iter().map(note) }</svg>
                </div>
                <div class="compression-caption">
                    if index == 1 { { for sheet.legend.iter().map(legend_entry) } } else { { sheet.captions[index / 2].clone() } }
                </div>
            </div>
        }
    };
    let story = session.tile_story(sheet, tile);
    html! {
        <>
            <div ref={node} class={classes!("compression-pictures", is_row.then_some("in-a-row"))} role="group"
                aria-label={words.text("pictures")} tabindex="0" {onkeydown}>
                { for sheet.panels().into_iter().enumerate().zip(sheet.alternatives.clone()).map(picture) }
            </div>
            <p class="compression-story" aria-live={cursor.map(|_| "polite")}>{ prose(&story, Some(session)) }</p>
            <p class="compression-primer muted">{ sheet.primer }{ " " }{ words.text("primer/hint") }</p>
        </>
    }
}

/// Arrow keys move by one tile, or by eight with Shift.
fn moved(event: &KeyboardEvent, mut tile: [u32; 2], counts: [u32; 2]) -> Option<[u32; 2]> {
    let (axis, direction) = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return None,
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        "ArrowUp" => (1, -1),
        "ArrowDown" => (1, 1),
        _ => return None,
    };
    event.prevent_default();
    event.stop_propagation();
    tile[axis] =
        tile[axis].saturating_add_signed(direction * if event.shift_key() { 8 } else { 1 }).min(counts[axis] - 1);
    Some(tile)
}

/// A frame around the magnified pixels, never too small to see.
fn marker(loupe: &Loupe, pixels: [u32; 2], size: [u32; 2]) -> Html {
    let [[x, width], [y, height]] = [(0, &loupe.pixels.x), (1, &loupe.pixels.y)].map(|(axis, side)| {
        let [start, end] = [side.start, side.end].map(|edge| (edge * size[axis] / pixels[axis]) as i32);
        [start - 2, end - start + 4]
    });
    let d = format!("M{x} {y}h{width}v{height}h-{width}z");
    html! { <svg class="compression-marker"><path d={d.clone()} /><path {d} /></svg> }
}

fn note((x, word, is_faint): (u32, &'static str, bool)) -> Html {
    html! { <text x={x.to_string()} y="50%" class={is_faint.then_some("is-on-faint")}>{ word }</text> }
}

fn legend_entry(entry: &LegendEntry) -> Html {
    let [red, green, blue, alpha] = entry.color;
    html! {
        <div class="compression-key">
            <svg aria-hidden="true"><path d="M0 0h10v10H0z" fill={format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")} /></svg>
            <span>{ entry.label }</span>
            <span class="compression-number">{ &entry.count }</span>
        </div>
    }
}
