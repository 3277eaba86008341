use yew::prelude::*;

use super::{address, progress};
use crate::course::{Course, Entry};
use crate::web::ui::{Button, ButtonKind, Dialog, Icon, Notice, Tone};

#[derive(PartialEq, Properties)]
pub struct OverviewProps {
    /// A lesson that the address asked for, and that does not exist.
    pub missing: Option<AttrValue>,
}

#[component]
pub fn Overview(OverviewProps { missing }: &OverviewProps) -> Html {
    let is_asking = use_state(|| false);
    let ask = |asking: bool| {
        let setter = is_asking.setter();
        Callback::from(move |()| setter.set(asking))
    };
    let entries = Course::entries();
    let solved = entries.iter().filter(|entry| progress::is_solved(entry)).count();
    let next = entries.iter().find(|entry| !progress::is_solved(entry)).map(|entry| {
        let label =
            if solved == 0 { "Start lesson 1".into() } else { format!("Continue with lesson {}", entry.number) };
        html! { <Button {label} kind={ButtonKind::Primary} icon={Icon::ArrowRight} href={address(entry)} /> }
    });
    let group = |entries: &[Entry]| {
        html! {
            <section>
                <h2 class="eyebrow">{ entries[0].group }</h2>
                <ol class="course-cards">{ for entries.iter().map(card) }</ol>
            </section>
        }
    };
    html! {
        <div class="page course">
            if let Some(missing) = missing {
                <Notice tone={Tone::Warning}>{ "There is no lesson called " }<code>{ missing }</code>{ "." }</Notice>
            }
            <header class="stack">
                <h1>{ "Learn" }</h1>
                <p class="course-lead">
                    { "From “why barriers?” to the Xbox One’s Global Data Share, in lessons of five to ten minutes. Each \
                       has live figures to break and fix, a prediction to make, and an exercise that the simulator \
                       marks. You need to know what a texture and a shader are, and nothing about Direct3D 12." }
                </p>
                <div class="row">
                    { next }
                    <progress value={solved.to_string()} max={entries.len().to_string()} aria-hidden="true" />
                    <span class="muted">{ format!("{solved} of {} solved", entries.len()) }</span>
                    if entries.iter().any(progress::is_begun) {
                        <Button label="Start over" icon={Icon::Reset} kind={ButtonKind::Quiet} onclick={ask(true)} />
                    }
                </div>
            </header>
            { for entries.chunk_by(|first, second| first.group == second.group).map(group) }
            <p class="muted">{ "Your answers and your progress are kept in this browser, and go nowhere else." }</p>
            if *is_asking {
                <Dialog title="Start over?" onclose={ask(false)}>
                    <p>{ "This deletes your answers to all the exercises, and your progress." }</p>
                    <div class="row">
                        <Button label="Keep them" onclick={ask(false)} />
                        <Button label="Delete them" icon={Icon::Trash} onclick={ask(false).reform(|()| progress::forget())} />
                    </div>
                </Dialog>
            }
        </div>
    }
}

fn card(entry: &Entry) -> Html {
    html! {
        <li>
            <a class="card course-card" href={address(entry)}>
                { marker(entry) }
                <span><strong>{ entry.title }</strong><span class="muted">{ entry.summary }</span></span>
            </a>
        </li>
    }
}

/// The lesson's number, or a tick once it is solved.
pub fn marker(entry: &Entry) -> Html {
    if progress::is_solved(entry) {
        html! { <span class="course-marker solved" role="img" aria-label="Solved:">{ Icon::Check.html() }</span> }
    } else {
        html! { <span class="course-marker">{ entry.number }</span> }
    }
}
