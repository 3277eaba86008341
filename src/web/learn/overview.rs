use super::{address, progress};
use crate::course::{Course, Entry};
use crate::web::prelude::*;

#[derive(PartialEq, Properties)]
pub struct OverviewProps {
    /// A lesson that the address asked for, and that does not exist.
    pub missing: Option<AttrValue>,
}

#[component]
pub fn Overview(OverviewProps { missing }: &OverviewProps) -> Html {
    let (is_asking, set_asking) = use_value(false);
    let ask = |is_asking| set_asking.reform(move |()| is_asking);
    let entries = Course::entries();
    let solved = entries.iter().filter(|entry| progress::is_solved(entry)).count();
    let next = entries.iter().find(|entry| !progress::is_solved(entry)).map(|entry| {
        let label = if solved == 0 {
            site().text("learn/start-lesson-1").into()
        } else {
            site().plain("learn/continue", &[("number", &entry.number)])
        };
        html! { <Button {label} kind={ButtonKind::Primary} icon={Icon::ArrowRight} href={address(entry)} /> }
    });
    html! {
        <div class="page course">
            if let Some(missing) = missing {
                <Notice tone={Tone::Warning}>{ site().plain("learn/missing", &[("name", &missing)]) }</Notice>
            }
            <header class="stack">
                <h1>{ site().text("learn/learn") }</h1>
                <p class="course-lead">
                    { site().text("learn/lead") }
                </p>
                <div class="row">
                    { next }
                    <progress value={solved.to_string()} max={entries.len().to_string()} aria-hidden="true" />
                    <span class="muted">{ site().plain("learn/progress", &[("solved", &solved), ("count", &entries.len())]) }</span>
                    if entries.iter().any(progress::is_begun) {
                        <Button label={site().text("learn/start-over")} icon={Icon::Reset} kind={ButtonKind::Quiet} onclick={ask(true)} />
                    }
                </div>
            </header>
            for group in entries.chunk_by(|first, second| first.group == second.group) {
                <section>
                    <h2 class="eyebrow">{ group[0].group }</h2>
                    <ol class="course-cards">{ for group.iter().map(card) }</ol>
                </section>
            }
            <p class="muted">{ site().text("learn/privacy") }</p>
            if is_asking {
                <Dialog title={site().text("learn/confirm-start-over")} onclose={ask(false)}>
                    <p>{ site().text("learn/start-over-note") }</p>
                    <div class="row">
                        <Button label={site().text("learn/keep-them")} onclick={ask(false)} />
                        <Button label={site().text("learn/delete-them")} icon={Icon::Trash} onclick={ask(false).reform(|()| progress::forget())} />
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
        html! { <span class="course-marker solved" role="img" aria-label={site().text("learn/solved-mark")}>{ Icon::Check.html() }</span> }
    } else {
        html! { <span class="course-marker">{ entry.number }</span> }
    }
}
