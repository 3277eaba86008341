//! The list of problems, each with its cause, its fixes and where the rule comes from.

use gloo_timers::callback::Timeout;

use crate::document::{Fix, Listed, ProblemId};
use crate::problem::Problem;
use crate::web::prelude::*;
use crate::wording::Wording;

const FIRST_LISTED: usize = 12;
const FIRST_IN_FIGURE: usize = 3;
/// Fixes are looked for once typing pauses.
const FIX_DELAY_MS: u32 = 120;

#[derive(PartialEq, Properties)]
pub struct ProblemsProps {
    pub session: SessionHandle,
    /// Whether fixes are offered.
    pub assist: bool,
    /// In a figure: no heading, and advice only where there is no fault to look at.
    #[prop_or_default]
    pub compact: bool,
}

#[component]
pub fn Problems(ProblemsProps { session, assist, compact }: &ProblemsProps) -> Html {
    let words = session.words(&INTERFACE);
    let shows_all = use_state(|| false);
    let most = if *compact { FIRST_IN_FIGURE } else { FIRST_LISTED };
    let list = session.problem_list(*compact, if *shows_all { usize::MAX } else { most });
    let (summary, tone) = (list.summary, list.worst.map_or(Tone::Neutral, Tone::of_severity));
    let icon = if list.is_clean { Icon::Success } else { Icon::of_tone(tone) };
    html! {
        <div class="problems landing" part="problems" tabindex="-1">
            if !compact {
                <div class="pane-header">
                    <h2 class="eyebrow">{ words.text("problems/problems") }</h2>
                    <span class={classes!("verdict", tone.class())}>
                        { icon.html() }{ summary.clone() }
                    </span>
                </div>
            }
            <ul class="problem-list" aria-label={words.text("problems/problems")}>
                <>{ for list.shown.iter().map(|listed| item(session, listed, *assist)) }</>
                if list.count > most && !*shows_all {
                    <li class="problem-more">
                        <Button label={words.plain("problems/show-all", &[("count", &list.count)])} small=true kind={ButtonKind::Quiet} onclick={move |()| shows_all.set(true)} />
                    </li>
                }
            </ul>
            if list.count == 0 && !compact && !session.is_asking() {
                <p class="problems-empty">{ words.text("problems/none") }</p>
            } else if list.count == 0 && *compact && session.step_count() == 0 {
                <p class="verdict tone-neutral">{ icon.html() }{ summary.clone() }</p>
            }
            <Announcer text={summary} />
        </div>
    }
}

fn item(session: &SessionHandle, &Listed { id, position, is_open, ref problem }: &Listed, assist: bool) -> Html {
    let words = session.words(&INTERFACE);
    let (span, step, tone) = (problem.span, problem.step, Tone::of_severity(problem.severity));
    let onclick = act(session, move |_: MouseEvent| Action::Reveal(span, step));
    let key = if problem.is_expected { "problems/place-on-purpose" } else { "problems/place" };
    let place = words.plain(
        key,
        &[("line", &session.lines().line_of(span.start)), ("severity", &words.name("severity/", problem.severity))],
    );
    html! {
        <li key={position} class={classes!("problem", tone.class(), is_open.then_some("open"))}>
            <button type="button" class="problem-head" aria-expanded={aria(is_open)} {onclick}>
                { Icon::of_tone(tone).html() }
                <span class="problem-message">
                    <span class="problem-place">{ place }</span>
                    if !is_open { { prose(&problem.message, None) } }
                </span>
            </button>
            if is_open {
                <div class="problem-body">
                    <p>{ prose(&problem.message, Some(session)) }</p>
                    if let Some(help) = problem.help.as_ref().filter(|_| assist) { <p class="muted">{ prose(help, Some(session)) }</p> }
                    if assist && !problem.is_expected { <Fixes session={session.clone()} {id} /> }
                    { provenance(words, problem) }
                </div>
            }
        </li>
    }
}

fn provenance(words: Wording<'_>, &Problem { rule, basis, source, d3d12_ids, .. }: &Problem) -> Html {
    let ids: Vec<String> = d3d12_ids.iter().map(|id| format!("#{id}")).collect();
    let target = (!cfg!(feature = "site")).then_some("_blank");
    html! {
        <p class="problem-source">
            <BasisBadge {basis} />
            <a href={Route::rule(rule.slug).href()} {target}>{ rule.slug }</a>
            <SourceLink {basis} {source} />
            if !ids.is_empty() { <span>{ words.plain("problems/debug-layer", &[("ids", &ids.join(", "))]) }</span> }
        </p>
    }
}

#[derive(PartialEq, Properties)]
struct FixesProps {
    session: SessionHandle,
    id: ProblemId,
}

#[component]
fn Fixes(FixesProps { session, id }: &FixesProps) -> Html {
    // Edits are for the text that they were found in, so the fixes are kept with their revision and problem.
    let key = (session.revision(), *id);
    let found = use_state(|| None);
    let (setter, document, sought) = (found.setter(), session.document.clone(), key.clone());
    let seek = Callback::from(move |()| setter.set(Some((sought.clone(), document.fixes(sought.1)))));
    let (later, is_quick) = (seek.clone(), session.is_quick_to_fix());
    use_effect_with(key.clone(), move |_| {
        let timer = is_quick.then(|| Timeout::new(FIX_DELAY_MS, move || later.emit(())));
        move || drop(timer)
    });
    let button = |fix: &Fix| {
        let edits = fix.edits.clone();
        let onclick = act(session, move |_: MouseEvent| Action::Edit(edits.clone()));
        html! { <button type="button" class="button small fix" {onclick}>{ Icon::Fix.html() }<span>{ prose(&fix.title, None) }</span></button> }
    };
    html! {
        <div class="row problem-fixes">
            if let Some((_, fixes)) = found.as_ref().filter(|found| found.0 == key) {
                { for fixes.iter().map(button) }
            } else if !is_quick {
                <Button label={session.words(&INTERFACE).text("problems/look-for-fix")} icon={Icon::Fix} small=true onclick={seek} />
            }
        </div>
    }
}
