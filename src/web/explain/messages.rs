//! A card for each distinct message of a log.

use super::Reading;
use super::listing::{Paged, diff};
use crate::d3d12::{Family, State, Surface, Target};
use crate::import::WORDS;
use crate::import::log::{DecodedMask, Explanation, Message, Reproduction};
use crate::import::paste::Paste;
use crate::web::prelude::*;
use crate::web::prose::state_chip;
use crate::wording::Sentence;

pub fn compose_link(family: Family, value: u64, target: Target) -> String {
    Route::value(family, &family.spell(value, target, Surface::Color), target).href()
}

pub fn message_count(paste: &Paste) -> Sentence {
    WORDS.of(page_locale()).sentence("paste/messages", &[("count", (paste.messages.len() as u64).into())])
}

pub fn message_list(reading: &Reading, paste: &Paste) -> Html {
    let (count, reading) = (paste.messages.len(), reading.clone());
    let total: usize = paste.messages.iter().map(|message| message.spans.len()).sum();
    let item = Callback::from(move |index: usize| match &reading.0.1 {
        Ok(paste) => card(&paste.messages[index], (count > 1).then_some(index + 1)),
        Err(_) => Html::default(),
    });
    html! {
        <section class="stack" aria-label={site().text("explain/messages")}>
            if total > 1 {
                <p class="muted">
                    { prose(&message_count(paste), None) }
                    if total > count { { " " }{ site().plain("explain/with-repeats", &[("total", &total)]) } }
                    if count > 1 { { " " }{ site().text("explain/errors-first") } }
                </p>
            }
            <Paged name="messages" {count} {item} />
        </section>
    }
}

fn card(message: &Message, number: Option<usize>) -> Html {
    let explanation = Explanation::of(message, page_locale());
    let title = number.map_or(String::new(), |number| format!("{number}. ")) + &explanation.title.plain();
    let actions = html! {
        <>
            if message.spans.len() > 1 { <Badge label={site().plain("explain/times", &[("count", &message.spans.len())])} /> }
            <SeverityBadge severity={explanation.severity} />
        </>
    };
    html! {
        <Card {title} {actions} class="explain-card">
            if let Some(id) = message.id {
                <p class="mono muted explain-symbol">{ format!("#{id} {}", explanation.symbol.unwrap_or_default()) }</p>
            }
            <p class="explain-meaning">{ prose(&explanation.meaning, None) }</p>
            if let Some(alarm) = &explanation.false_alarm {
                <Notice tone={Tone::Warning}><strong>{ site().text("explain/false-alarm") }</strong>{ " " }{ prose(alarm, None) }</Notice>
            }
            <div class="explain-columns">
                <div class="stack">
                    if !explanation.masks.is_empty() {
                        <dl class="explain-masks">{ for explanation.masks.iter().map(mask) }</dl>
                    }
                    for note in &explanation.notes { <p>{ prose(note, None) }</p> }
                    if !explanation.causes.is_empty() {
                        <h3 class="eyebrow">{ site().text("explain/likely-causes") }</h3>
                        <ol class="explain-causes">for cause in &explanation.causes { <li>{ prose(cause, None) }</li> }</ol>
                    }
                </div>
                { explanation.reproduction.as_ref().map(reproduction) }
            </div>
        </Card>
    }
}

fn mask(decoded: &DecodedMask) -> Html {
    let (mask, spelling) = (decoded.mask, decoded.spelling.clone());
    html! {
        <>
            <dt class="muted">{ decoded.label }</dt>
            <dd>
                if mask.family == Family::States {
                    { state_chip(&spelling, State::from_bits(mask.value, mask.target)) }
                } else {
                    <code class="term">{ spelling }</code>
                }
                { " " }
                <a class="mono" title={site().text("explain/open-in-compose")} href={compose_link(mask.family, mask.value.into(), mask.target)}>{ format!("{:#X}", mask.value) }</a>
                if let Some(needs) = &decoded.needs { <small class="muted">{ prose(needs, None) }</small> }
            </dd>
        </>
    }
}

fn reproduction(reproduction: &Reproduction) -> Html {
    html! {
        <div class="stack">
            <h3 class="eyebrow">{ site().text("explain/bug-and-its-fix") }</h3>
            { diff(&reproduction.lines) }
            <div class="row">
                <Button label={site().text("explain/step-through-bug")} icon={Icon::Play} kind={ButtonKind::Primary}
                    href={Route::scenario(&reproduction.faulty(), reproduction.step).href()} />
                <Button label={site().text("explain/open-fix")} icon={Icon::Fix} href={Route::scenario(&reproduction.fixed(), None).href()} />
                <Button label={site().text("explain/rule")} icon={Icon::Book} kind={ButtonKind::Quiet}
                    href={Route::rule(reproduction.rule).href()} />
            </div>
        </div>
    }
}
