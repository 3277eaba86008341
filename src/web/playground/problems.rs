//! The list of findings, each with its cause, its fixes and where the rule comes from.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::prose;
use crate::d3d12::Choice;
use crate::figure::Tone;
use crate::finding::rules::LIMIT_REACHED;
use crate::finding::{Finding, Severity};
use crate::fix::{self, Fix};
use crate::sort;
use crate::web::route::{Route, View};
use crate::web::session::{Action, LIMITS, Session, SessionHandle, act};
use crate::web::ui::{Announcer, BasisBadge, Button, ButtonKind, Icon, SourceLink, aria};
use crate::web::words::INTERFACE;
use crate::wording::Wording;

const FIRST_LISTED: usize = 12;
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
    let shows_all = use_state(|| false);
    let is_fault = |finding: &Finding| finding.severity != Severity::Advice || finding.is_expected;
    let lists_advice = !compact || !session.findings().any(is_fault);
    let is_listed = |finding: &&Finding| lists_advice || is_fault(finding);
    let listed = Severity::ALL
        .iter()
        .flat_map(|&severity| session.findings().filter(move |finding| finding.severity == severity));
    let mut listed: Vec<&Finding> = listed.filter(is_listed).collect();
    // That the rest is incomplete comes before all of it.
    sort::by_key(&mut listed, |finding| finding.rule != LIMIT_REACHED);
    let picked =
        session.revealed.as_ref().and_then(|shown| listed.iter().position(|finding| finding.span == shown.span));
    let at_step = || listed.iter().position(|finding| finding.step == Some(session.step) && is_fault(finding));
    let open = picked.or_else(at_step).or(listed.first().filter(|first| is_fault(first)).map(|_| 0));
    let shown = if *shows_all { listed.len() } else { listed.len().min(if *compact { 3 } else { FIRST_LISTED }) };
    let items = listed.iter().enumerate().filter(|(index, _)| *index < shown || Some(*index) == open);
    let (summary, tone, icon) = summary(session);
    html! {
        <div class="problems landing" part="problems" tabindex="-1">
            if !compact {
                <div class="pane-header">
                    <h2 class="eyebrow">{ INTERFACE.text("problems/problems") }</h2>
                    <span class={classes!("verdict", tone.class())}>
                        { icon.html() }{ summary.clone() }
                    </span>
                </div>
            }
            <ul class="problem-list" aria-label={INTERFACE.text("problems/problems")}>
                <>{ for items.map(|(index, finding)| item(session, index, finding, Some(index) == open, *assist)) }</>
                if shown < listed.len() {
                    <li class="problem-more">
                        <Button label={INTERFACE.plain("problems/show-all", &[("count", &listed.len())])} small=true kind={ButtonKind::Quiet} onclick={move |()| shows_all.set(true)} />
                    </li>
                }
            </ul>
            if listed.is_empty() && !compact && session.open_prediction().is_none() {
                <p class="problems-empty">{ INTERFACE.text("problems/none") }</p>
            } else if listed.is_empty() && *compact && session.analysis.trace.last_step() == 0 {
                <p class="verdict tone-neutral">{ icon.html() }{ summary.clone() }</p>
            }
            <Announcer text={summary} />
        </div>
    }
}

/// A tick means that every step was checked.
fn summary(session: &Session) -> (String, Tone, Icon) {
    let mut counts = [0; 3];
    session
        .findings()
        .filter(|finding| !finding.is_expected)
        .for_each(|finding| counts[finding.severity as usize] += 1);
    let worst = [Severity::Error, Severity::Warning].into_iter().find(|&severity| counts[severity as usize] > 0);
    let (summary, tone) = (Wording::summary(counts), worst.map_or(Tone::Neutral, Tone::of_severity));
    let key = match session.open_prediction() {
        _ if !session.analysis.report.is_complete => "problems/stopped",
        Some(_) => "problems/so-far",
        None => return (summary, tone, if worst.is_none() { Icon::Success } else { Icon::of_tone(tone) }),
    };
    (INTERFACE.sentence(key, &[("summary", summary.into())]).plain(), tone, Icon::of_tone(tone))
}

fn item(session: &SessionHandle, index: usize, finding: &Finding, is_open: bool, assist: bool) -> Html {
    let (wording, tone) = (session.wording(), Tone::of_severity(finding.severity));
    let (span, step) = (finding.span, finding.step);
    let onclick = act(session, move |_: MouseEvent| Action::Reveal(span, step));
    let key = if finding.is_expected { "problems/place-on-purpose" } else { "problems/place" };
    let place =
        INTERFACE.plain(key, &[("line", &wording.line_number(span.start)), ("severity", &finding.severity.name())]);
    let findings = &session.analysis.report.findings;
    let fixable =
        findings.iter().position(|other| std::ptr::eq(other, finding)).filter(|_| assist && !finding.is_expected);
    html! {
        <li key={index} class={classes!("problem", tone.class(), is_open.then_some("open"))}>
            <button type="button" class="problem-head" aria-expanded={aria(is_open)} {onclick}>
                { Icon::of_tone(tone).html() }
                <span class="problem-message">
                    <span class="problem-place">{ place }</span>
                    if !is_open { { prose(&wording.message(finding), None) } }
                </span>
            </button>
            if is_open {
                <div class="problem-body">
                    <p>{ prose(&wording.message(finding), Some(session)) }</p>
                    if let Some(help) = wording.help(finding).filter(|_| assist) { <p class="muted">{ prose(&help, Some(session)) }</p> }
                    if let Some(finding) = fixable { <Fixes session={session.clone()} {finding} /> }
                    { provenance(finding) }
                </div>
            }
        </li>
    }
}

fn provenance(finding: &Finding) -> Html {
    let rule = finding.rule;
    let ids: Vec<String> = finding.d3d12_ids.iter().map(|id| format!("#{id}")).collect();
    let target = (!cfg!(feature = "site")).then_some("_blank");
    html! {
        <p class="problem-source">
            <BasisBadge basis={finding.basis} />
            <a href={Route::new(View::Reference, ["rules/", rule.slug].concat()).href()} {target}>{ rule.slug }</a>
            <SourceLink basis={finding.basis} source={finding.source} />
            if !ids.is_empty() { <span>{ INTERFACE.plain("problems/debug-layer", &[("ids", &ids.join(", "))]) }</span> }
        </p>
    }
}

#[derive(PartialEq, Properties)]
struct FixesProps {
    session: SessionHandle,
    /// Its index in the report.
    finding: usize,
}

#[component]
fn Fixes(FixesProps { session, finding }: &FixesProps) -> Html {
    // Edits are for the text that they were found in, so the fixes are kept with their analysis and finding.
    let key = (session.revision(), *finding);
    let found = use_state(|| None);
    let (setter, analysis, sought) = (found.setter(), session.analysis.clone(), key.clone());
    let seek = Callback::from(move |()| {
        let (scenario, report) = (&analysis.scenario, &analysis.report);
        setter.set(Some((sought.clone(), fix::propose(scenario, report, &report.findings[sought.1], LIMITS))));
    });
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
                <Button label={INTERFACE.text("problems/look-for-fix")} icon={Icon::Fix} small=true onclick={seek} />
            }
        </div>
    }
}
