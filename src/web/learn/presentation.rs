//! A lesson or a scenario in large type, driven by the two keys of a clicker.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::element::{Embedded, find};
use super::parts;
use crate::course::{Lesson, Part};
use crate::web::kept::{self, OnSlide};
use crate::web::prelude::*;

/// Compose figures have no steps.
const STEPPED: &str = "barrier-lab:not([view=compose])";
/// What can scroll, in the order in which it is read.
const COLUMNS: [&str; 3] = [".slide-figure", ".slide-words", ".slide"];

#[derive(PartialEq, Properties)]
pub struct PresentationProps {
    pub title: AttrValue,
    /// Markdown.
    pub text: AttrValue,
    pub onclose: Callback<()>,
}

#[component]
pub fn Presentation(PresentationProps { title, text, onclose }: &PresentationProps) -> Html {
    let lesson = Lesson::read(text);
    let slides = lesson.slides();
    let (position, stage) = (use_state(|| 0), use_node_ref());
    // A slide stays as it was left, but only within one presentation.
    use_memo((), |()| kept::forget(kept::SLIDES));
    let (index, last) = (*position, slides.len().saturating_sub(1));
    let turn = Callback::from(move |forward| {
        position.set(if forward { (*position + 1).min(last) } else { position.saturating_sub(1) })
    });
    use_effect_with(stage.clone(), |stage| _ = stage.cast::<HtmlElement>().map(|stage| stage.focus()));
    // An embed keeps its keys from bubbling.
    use_captured_events(&["keydown"], {
        let (stage, turn) = (stage.clone(), turn.clone());
        move |event| {
            let Some(forward) = direction(event.unchecked_ref()) else { return };
            event.prevent_default();
            event.stop_propagation();
            let moved = if forward { advance(&stage) } else { retreat(&stage) };
            if moved.is_none() {
                turn.emit(forward);
            }
        }
    });

    let slide = slides.get(index).copied().unwrap_or_default();
    let (figures, words): (Vec<Part<'_>>, Vec<Part<'_>>) = slide.iter().partition(|part| part.is_figure());
    let column = |parts: &[Part<'_>], class: &'static str, label: &'static str| {
        html! {
            if !parts.is_empty() {
                <div {class} key={class} tabindex="0" role="group" aria-label={label}>
                    { parts::html(parts, &|markdown, _| parts::markdown(markdown)) }
                </div>
            }
        }
    };
    let kind = ButtonKind::Quiet;
    html! {
        <div class="presentation">
            <Dialog {title} {onclose}>
                <div class="slide-stage landing" tabindex="-1" ref={stage}>
                    <ContextProvider<OnSlide> context={OnSlide}>
                        <div class="slide" key={index}>
                            { column(&words, "slide-words", site().text("slides/text")) }{ column(&figures, "slide-figure", site().text("slides/figure")) }
                        </div>
                    </ContextProvider<OnSlide>>
                </div>
                <div class="row">
                    <span class="muted">{ site().text("slides/keys") }</span>
                    <span class="spacer" />
                    if last > 0 {
                        <Button label={site().text("slides/previous-slide")} icon={Icon::ChevronLeft} icon_only=true {kind} disabled={index == 0}
                            onclick={turn.reform(|()| false)} />
                        <span aria-live="polite">{ site().plain("slides/position", &[("number", &(index + 1)), ("count", &(last + 1))]) }</span>
                        <Button label={site().text("slides/next-slide")} icon={Icon::ChevronRight} icon_only=true {kind} disabled={index == last}
                            onclick={turn.reform(|()| true)} />
                    }
                </div>
            </Dialog>
        </div>
    }
}

pub fn present_item(present: Callback<()>) -> MenuItem {
    MenuItem::new(site().text("learn/present"), present).icon(Icon::Play).detail(site().text("learn/present-detail"))
}

/// Whether a key means "on" or "back". Arrows and Space are left to a text or a control that has a use for them.
fn direction(event: &KeyboardEvent) -> Option<bool> {
    const TAKE_ARROWS: &str = "[role=radio], [role=slider], [role=menuitem], .compression-pictures, .timeline-controls";
    const TAKE_SPACE: &str = "button, summary, [role=button]";
    let target: Element = event.composed_path().get(0).dyn_into().ok()?;
    let is_in = |selector| matches!(target.closest(selector), Ok(Some(_)));
    let is_in_field = is_in("input, select, [contenteditable]");
    match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => None,
        "PageDown" => Some(true),
        "PageUp" => Some(false),
        _ if is_in_field => None,
        "ArrowRight" | "ArrowDown" if !is_in(TAKE_ARROWS) => Some(true),
        "ArrowLeft" | "ArrowUp" if !is_in(TAKE_ARROWS) => Some(false),
        " " if !is_in(TAKE_SPACE) => Some(!event.shift_key()),
        _ => None,
    }
}

/// Shows the next thing on the slide, so that a clicker alone reaches all of it. `None` once there is none.
fn advance(stage: &NodeRef) -> Option<()> {
    click(stage, ".illustration-next, .slide-figure .lesson-fold:not([open]) > summary")
        .or_else(|| step_figure(stage, true))
        .or_else(|| click(stage, ".lesson-fold:not([open]) > summary"))
        .or_else(|| COLUMNS.into_iter().find_map(|column| scroll(stage, column, 1)))
}

/// Takes back one `advance`.
fn retreat(stage: &NodeRef) -> Option<()> {
    (COLUMNS.into_iter().rev().find_map(|column| scroll(stage, column, -1)))
        .or_else(|| click(stage, ".slide-words .lesson-fold[open] > summary"))
        .or_else(|| step_figure(stage, false))
        .or_else(|| click(stage, ".illustration-back, .lesson-fold[open] > summary"))
}

fn click(stage: &NodeRef, selector: &str) -> Option<()> {
    find::<HtmlElement>(stage, selector).map(|target| target.click())
}

fn scroll(stage: &NodeRef, selector: &str, pages: i32) -> Option<()> {
    let column: Element = find(stage, selector)?;
    let before = column.scroll_top();
    column.set_scroll_top(before + pages * column.client_height() * 3 / 4);
    (column.scroll_top() != before).then_some(())
}

/// Moves the figure by one step, or shows the answer that stands in its way. `None` at either end.
fn step_figure(stage: &NodeRef, forward: bool) -> Option<()> {
    let figure: Embedded = find(stage, STEPPED)?;
    let step = figure.step();
    let inside = |selector: &str| figure.shadow_root()?.query_selector(selector).ok()?;
    match inside(&format!("[data-last-step='{step}'] .coach-reveal")) {
        Some(reveal) if forward => reveal.unchecked_into::<HtmlElement>().click(),
        _ if forward => figure.set_step(Some(step + 1).filter(|&next| next <= figure.steps())?),
        _ => figure.set_step(step.checked_sub(1)?),
    }
    Some(())
}
