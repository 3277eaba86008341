//! The scenario as C++, beside its conversion to enhanced barriers where it has one.

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::document::Document;
use crate::web::browser;
use crate::web::prelude::*;
use crate::web::session::LIMITS;

/// Only so much is shown. Copying and saving take all of it.
const MOST_SHOWN: usize = 200_000;

#[component]
pub fn ExportButton(PaneProps { session, .. }: &PaneProps) -> Html {
    let (is_open, show) = use_value(false);
    html! {
        <>
            <Button label={site().text("explain/export")} title={site().text("explain/export-as-cpp")} kind={ButtonKind::Quiet} onclick={show.reform(|()| true)} />
            if is_open {
                <Dialog title={site().text("explain/export-as-cpp")} wide=true onclose={show.reform(|()| false)}><Versions session={session.clone()} /></Dialog>
            }
        </>
    }
}

#[component]
fn Versions(PaneProps { session, .. }: &PaneProps) -> Html {
    let exported = use_memo(session.revision(), |_| {
        let document = Document::open_for_export(session.text().into(), LIMITS, page_locale());
        let converted = document.can_convert().then(|| document.export_enhanced().map(AttrValue::from));
        document.export().map(|code| (AttrValue::from(code), document.is_enhanced(), converted))
    });
    let versions = use_node_ref();
    use_effect_with(versions.clone(), |versions| versions.cast().into_iter().for_each(scroll_to_barriers));
    let (own, is_enhanced, converted) = match &*exported {
        Ok(versions) => versions,
        Err(refusal) => return html! { <Notice tone={Tone::Fault}>{ prose(refusal, None) }</Notice> },
    };
    html! {
        <>
            if session.has_errors() {
                <Notice tone={Tone::Warning}>{ site().text("explain/export-errors") }</Notice>
            }
            <div class="export-versions" ref={versions}>
                { version(site().text(if *is_enhanced { "explain/scenario-barriers" } else { "explain/legacy-barriers" }), "frame.cpp", own) }
                {match converted {
                    Some(Ok(code)) => version(site().text("explain/enhanced-barriers"), "frame_enhanced.cpp", code),
                    Some(Err(refusal)) => html! { <Notice tone={Tone::Warning}>{ prose(refusal, None) }</Notice> },
                    None => Html::default(),
                }}
            </div>
            <p class="muted">
                { site().text("explain/export-note") }
            </p>
        </>
    }
}

/// The setup is the same on both sides, so each starts at the commands.
fn scroll_to_barriers(versions: Element) {
    let Ok(found) = versions.query_selector_all(".export-run") else { return };
    for run in (0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into::<HtmlElement>) {
        // The dialog opens after this effect, and has no layout until then.
        let scroll = move || run.parent_element().iter().for_each(|code| code.set_scroll_top(run.offset_top() - 8));
        Timeout::new(0, scroll).forget();
    }
}

fn version(title: &'static str, file: &'static str, code: &AttrValue) -> Html {
    let (saved, shown) = (code.clone(), &code[..code.floor_char_boundary(MOST_SHOWN)]);
    let (setup, run) = shown.split_at(shown.find("    void Run()").unwrap_or(0));
    html! {
        <section class="stack" aria-label={title}>
            <div class="row">
                <h3 class="eyebrow">{ title }</h3>
                <span class="spacer" />
                <CopyButton small=true text={code} />
                <Button label={site().text("explain/save")} icon={Icon::Download} small=true onclick={move |()| browser::download(file, "text/plain", &saved)} />
            </div>
            <pre class="code-block export-code" tabindex="0" role="group" aria-label={site().plain("explain/cpp-with", &[("barriers", &title.to_lowercase())])}>
                { setup }<span class="export-run">{ run }</span>
            </pre>
        </section>
    }
}
