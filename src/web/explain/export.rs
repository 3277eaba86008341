//! The scenario as C++, with legacy and enhanced barriers side by side.

use yew::prelude::*;

use crate::convert::export::{Barriers, export};
use crate::web::browser;
use crate::web::playground::prose;
use crate::web::session::PaneProps;
use crate::web::ui::{Button, ButtonKind, CopyButton, Dialog, Icon, Notice, Tone};

/// Only so much is shown. Copying and saving take all of it.
const MOST_SHOWN: usize = 200_000;

#[component]
pub fn ExportButton(PaneProps { session }: &PaneProps) -> Html {
    let is_open = use_state(|| false);
    let show = |wanted| {
        let is_open = is_open.setter();
        Callback::from(move |()| is_open.set(wanted))
    };
    html! {
        <>
            <Button label="Export" title="Export as C++" kind={ButtonKind::Quiet} onclick={show(true)} />
            if *is_open {
                <Dialog title="Export as C++" wide=true onclose={show(false)}><Versions session={session.clone()} /></Dialog>
            }
        </>
    }
}

#[component]
fn Versions(PaneProps { session }: &PaneProps) -> Html {
    let exported = use_memo(session.revision(), |_| {
        let code = |style| export(&session.analysis, style).map(AttrValue::from);
        code(Barriers::Legacy).and_then(|legacy| Ok([legacy, code(Barriers::Enhanced)?]))
    });
    let [legacy, enhanced] = match &*exported {
        Ok(versions) => versions,
        Err(refusal) => return html! { <Notice tone={Tone::Fault}>{ prose(refusal, None) }</Notice> },
    };
    html! {
        <>
            if session.analysis.report.has_errors() {
                <Notice tone={Tone::Warning}>{ "This scenario has errors, and so has its C++." }</Notice>
            }
            <div class="export-versions">
                { version("Legacy barriers", "frame.cpp", legacy) }
                { version("Enhanced barriers", "frame_enhanced.cpp", enhanced) }
            </div>
            <p class="muted">
                { "Both compile against the DirectX-Headers package. The specification gives no public layout for the shader and copy \
                   states, or for several read states joined, so those layouts are our choice." }
            </p>
        </>
    }
}

fn version(title: &'static str, file: &'static str, code: &AttrValue) -> Html {
    let saved = code.clone();
    html! {
        <section class="stack" aria-label={title}>
            <div class="row">
                <h3 class="eyebrow">{ title }</h3>
                <span class="spacer" />
                <CopyButton small=true text={code} />
                <Button label="Save" icon={Icon::Download} small=true onclick={move |()| browser::download(file, "text/plain", &saved)} />
            </div>
            <pre class="code-block export-code" tabindex="0" role="group" aria-label={format!("C++ with {}", title.to_lowercase())}>
                { &code[..code.floor_char_boundary(MOST_SHOWN)] }
            </pre>
        </section>
    }
}
