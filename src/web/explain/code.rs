//! The faults of pasted code, in terms of that code, and the scenario that it describes.

use super::Reading;
use super::listing::{Paged, diff, shortened};
use crate::d3d12::{Choice, QueueKind};
use crate::document::Fix;
use crate::finding::Severity;
use crate::import::code::{Import, review};
use crate::import::diff::{DiffLine, of_edits, without};
use crate::problem::Problem;
use crate::syntax::{Edit, Span};
use crate::web::prelude::*;
use crate::web::session::LIMITS;
use crate::wording::Sentence;

const MOST_SCENARIO_LINES: usize = 60;
const MOST_EXCERPT_LINES: u32 = 6;

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub reading: Reading,
    pub queue: QueueKind,
    pub onqueue: Callback<usize>,
    /// Given the paste with a fix applied.
    pub onedit: Callback<AttrValue>,
}

impl Reading {
    fn code(&self) -> Option<&(String, Import)> {
        self.0.1.as_ref().ok()?.code.as_ref()
    }
}

#[component]
pub fn CodeResults(CodeProps { reading, queue, onqueue, onedit }: &CodeProps) -> Html {
    let problems = use_memo(reading.clone(), |reading| {
        reading.code().map(|(code, imported)| review(code, imported, LIMITS)).unwrap_or_default()
    });
    let Some((_, imported)) = reading.code() else { return Html::default() };
    let problem = {
        let (reading, problems, onedit) = (reading.clone(), problems.clone(), onedit.clone());
        Callback::from(move |index: usize| problem_card(&problems[index], &reading, &onedit).unwrap_or_default())
    };
    let warning = {
        let reading = reading.clone();
        Callback::from(move |index: usize| {
            let Some((code, imported)) = reading.code() else { return Html::default() };
            let warning = &imported.warnings[index];
            html! { <div class="explain-skipped"><p>{ prose(&warning.message, None) }</p>{ excerpt(warning.span, Tone::Warning, code, imported) }</div> }
        })
    };
    let (scenario, step) = (imported.scenario.clone(), problems.first().and_then(|problem| problem.step));
    let listed: Vec<String> = scenario.lines().take(MOST_SCENARIO_LINES).map(shortened).collect();
    let left_out = imported.origins.len() - listed.len();
    let open = move |()| Route::scenario(&scenario, step).go();

    html! {
        <section class="explain-columns explain-code" aria-label={site().text("explain/code")}>
            <div class="stack landing" tabindex="-1">
                if problems.is_empty() {
                    <Notice tone={if imported.warnings.is_empty() { Tone::Accent } else { Tone::Neutral }}
                        icon={imported.warnings.is_empty().then_some(Icon::Success)}>
                        <strong>{ if imported.warnings.is_empty() { site().text("explain/clean") } else { site().text("explain/clean-in-part") } }</strong>{ " " }
                        { site().text("explain/unknown-states") }
                    </Notice>
                }
                <Paged name="problems" count={problems.len()} item={problem} />
                if !imported.warnings.is_empty() {
                    <Card title={site().text("explain/not-checked")}><Paged name="skipped" count={imported.warnings.len()} item={warning} /></Card>
                }
            </div>
            <Card title={site().plain("explain/as-scenario", &[("language", &imported.language.name())])}>
                <Segmented label={site().text("explain/command-list")} options={labels([site().text("explain/direct"), site().text("explain/compute"), site().text("explain/copy")])}
                    selected={QueueKind::ALL.iter().position(|kind| kind == queue).unwrap_or(0)} onselect={onqueue} />
                <pre class="code-block">{ listed.join("\n") }if left_out > 0 { { "\n" }{ site().plain("explain/more-lines", &[("count", &left_out)]) } }</pre>
                <div class="row">
                    <Button label={site().text("explain/open-in-playground")} icon={Icon::Play} kind={ButtonKind::Primary} onclick={open} />
                    <CopyButton text={imported.scenario.clone()} />
                </div>
            </Card>
        </section>
    }
}

fn problem_card(problem: &Problem, reading: &Reading, onedit: &Callback<AttrValue>) -> Option<Html> {
    let (code, imported) = reading.code()?;
    let tone = if problem.severity == Severity::Error { Tone::Fault } else { Tone::Warning };
    let actions = html! {
        <>
            <a class="mono explain-symbol" href={Route::rule(problem.rule.slug()).href()}>{ problem.rule.slug() }</a>
            <SeverityBadge severity={problem.severity} />
        </>
    };
    let related = |(span, label): &(Span, Sentence)| {
        html! {
            <div class="explain-skipped"><p class="muted explain-label">{ prose(label, None) }</p>{ excerpt(*span, Tone::Neutral, code, imported) }</div>
        }
    };
    let fix = |fix: &Fix| {
        let lines = of_edits(&fix.edits, code, &imported.lines);
        let added: Vec<_> = lines.iter().filter(|line| line.0 == DiffLine::Added).cloned().collect();
        let (edits, reading) = (fix.edits.clone(), reading.clone());
        let apply = onedit.reform(move |()| Edit::apply(&edits, &reading.0.0).into());
        html! {
            <div class="stack explain-fix">
                <h3 class="explain-fix-title">{ Icon::Fix.html() }<span>{ prose(&fix.title, None) }</span></h3>
                { diff(&lines) }
                <div class="row">
                    if !added.is_empty() { <CopyButton label={site().text("explain/copy-new-code")} small=true text={without(&added, DiffLine::Removed)} /> }
                    <Button label={site().text("explain/apply-to-paste")} small=true onclick={apply} />
                </div>
            </div>
        }
    };
    Some(html! {
        <Card title={site().plain("explain/line", &[("line", &imported.lines.line_of(problem.span.start))])} {actions} class="explain-card">
            <p class="explain-meaning">{ prose(&problem.message, None) }</p>
            { excerpt(problem.span, tone, code, imported) }
            { for problem.related.iter().map(related) }
            if let Some(help) = problem.help.as_ref().filter(|_| problem.fixes.is_empty()) { <p>{ prose(help, None) }</p> }
            { for problem.fixes.iter().map(fix) }
        </Card>
    })
}

/// The numbered lines that a span touches, with the span marked.
fn excerpt(span: Span, tone: Tone, code: &str, imported: &Import) -> Html {
    let (first, last) = (imported.lines.line_of(span.start), imported.lines.line_of(span.end));
    let line = |number| {
        let whole = imported.lines.span(code, number);
        let [start, end] = [span.start, span.end].map(|offset| offset.clamp(whole.start, whole.end));
        let [before, marked, after] = [(whole.start, start), (start, end), (end, whole.end)]
            .map(|(start, end)| shortened(Span { start, end }.of(code)));
        html! {
            <span class="explain-line">
                <span class="explain-margin explain-number">{ number }</span>
                <span>{ before }<mark class={tone.class()}>{ marked }</mark>{ after }</span>
            </span>
        }
    };
    html! { <div class="code-block explain-lines">{ for (first..=last.min(first + MOST_EXCERPT_LINES - 1)).map(line) }</div> }
}
