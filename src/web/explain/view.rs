//! The Explain view: the paste box, and whichever results its text calls for.

use super::Reading;
use super::code::CodeResults;
use super::messages::{compose_link, message_count, message_list};
use super::paste_box::{PasteAction, PasteBox, use_pasted};
use crate::d3d12::{Choice, QueueKind, Surface, Target};
use crate::document::Origin;
use crate::import::WORDS;
use crate::import::paste;
use crate::web::prelude::*;
use crate::web::route::ViewProps;

/// What the buttons under the paste box put into it.
const SAMPLES: [(&str, &str); 4] = [
    ("explain/sample-log", include_str!("samples/log.txt")),
    ("explain/sample-cpp", include_str!("samples/cpp.txt")),
    ("explain/sample-csharp", include_str!("samples/csharp.txt")),
    ("explain/sample-rust", include_str!("samples/rust.txt")),
];

#[component]
pub fn ExplainView(props: &ViewProps) -> Html {
    let (pasted, onchange) = use_pasted(&props.rest);
    let (text, queue) = (pasted.read.clone(), pasted.queue);
    let reading =
        Shared(use_memo((text, queue), |(text, queue)| (text.clone(), paste::read(text, *queue, page_locale()))));
    let fill = onchange.reform(|text| PasteAction::Text(text, Origin::Command));
    let sample = |(label, sample): (&'static str, &'static str)| html! { <Button label={site().text(label)} small=true onclick={fill.reform(move |()| sample.into())} /> };
    let is_blank = pasted.read.trim().is_empty();
    let onqueue = onchange.reform(|index: usize| PasteAction::Queue(QueueKind::ALL[index]));

    html! {
        <div class="page explain stack">
            <header>
                <h1>{ site().text("explain/explain") }</h1>
                <p class="muted">{ site().text("explain/lead") }</p>
            </header>
            <PasteBox text={pasted.text} caret={pasted.caret} {onchange} />
            <div class="row">
                <span class="muted">{ site().text("explain/try") }</span>
                { for SAMPLES.map(sample) }
                <Button label={site().text("explain/clear")} small=true kind={ButtonKind::Quiet} disabled={is_blank} onclick={fill.reform(|()| AttrValue::default())} />
                <span class="spacer" />
                <span class="muted explain-privacy">{ site().text("explain/privacy") }</span>
            </div>
            <Announcer text={if is_blank { String::new() } else { summary(&reading) }} />
            if !is_blank { { results(&reading, queue, onqueue, fill) } }
        </div>
    }
}

fn summary(reading: &Reading) -> String {
    match &reading.0.1 {
        Err(refusal) => refusal.plain(),
        Ok(paste) if !paste.messages.is_empty() => message_count(paste).plain(),
        Ok(_) => WORDS.of(page_locale()).text("paste/read").into(),
    }
}

fn results(reading: &Reading, queue: QueueKind, onqueue: Callback<usize>, onedit: Callback<AttrValue>) -> Html {
    let (text, paste) = match &*reading.0 {
        (_, Err(refusal)) => return html! { <Notice tone={Tone::Warning}>{ prose(refusal, None) }</Notice> },
        (text, Ok(paste)) => (text, paste),
    };
    html! {
        <>
            if paste.is_scenario {
                <Notice>
                    <div class="row">
                        { WORDS.of(page_locale()).text("paste/scenario") }
                        <Button label={site().text("explain/open-in-playground")} icon={Icon::Play} small=true href={Route::scenario(text, None).href()} />
                    </div>
                </Notice>
            }
            if !paste.messages.is_empty() { { message_list(reading, paste) } }
            if let Some((family, value)) = paste.value {
                <Card title={site().plain("explain/as-value", &[("family", &family.type_name())])}>
                    for target in Target::ALL.iter().copied().filter(|&target| target == Target::Pc || differs(family, value)) {
                        <div class="row">
                            if differs(family, value) { <span class="muted explain-target">{ if target == Target::Pc { site().text("explain/pc") } else { site().text("explain/xbox-one") } }</span> }
                            <code class="term explain-spelling">{ family.spell(value, target, Surface::Color).replace('|', " | ") }</code>
                            <Button label={site().text("explain/open-in-compose")} small=true href={compose_link(family, value, target)} />
                        </div>
                    }
                </Card>
            }
            if paste.code.is_some() { <CodeResults reading={reading.clone()} {queue} {onqueue} {onedit} /> }
        </>
    }
}

/// Whether the value has other names on the other target.
fn differs(family: crate::d3d12::Family, value: u64) -> bool {
    !family.is_enhanced()
        && family.spell(value, Target::Pc, Surface::Color) != family.spell(value, Target::XboxOne, Surface::Color)
}
