//! Where a new statement goes, and moving and deleting one.

use super::{BUILDER, Selection};
use crate::d3d12::{Choice, QueueKind};
use crate::finding::{StatementId, Value};
use crate::fix::{Outline, Rewrite};
use crate::scenario::{Command, Scenario};
use crate::syntax::{Edit, Keyword, NewStatement, Place, Span, make, print};
use crate::wording::Wording;

/// Edits, and the offset in the new text of the statement to select.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rearrangement {
    pub edits: Vec<Edit>,
    pub offset: u32,
}

impl Rearrangement {
    /// Selects the last `marker` that the edits write.
    fn at(rewrite: Rewrite<'_>, marker: &str) -> Self {
        let edits = rewrite.finish();
        let mut written = edits.iter().enumerate().filter_map(|(index, edit)| Some((index, edit.text.rfind(marker)?)));
        let offset = written
            .next()
            .map_or(0, |(index, at)| Edit::offsets(&edits[..index]).start(edits[index].span.start) + at as u32);
        Self { edits, offset }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub label: String,
    pub(super) spot: Spot,
}

/// A gap is the index of the statement that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Replace(Span),
    Declarations,
    Gap(usize),
    NewSubmission(usize),
    Around(Span, Span),
}

impl Spot {
    pub fn write(self, mut rewrite: Rewrite<'_>, new: NewStatement) -> Rearrangement {
        let (statements, mut marker) = (&rewrite.scenario.statements, print::line(&new));
        match self {
            Self::Replace(span) => rewrite.replace_statement(span, vec![new]),
            Self::Declarations => rewrite.declare(new, statements.first().map_or(u32::MAX, |first| first.span.start)),
            Self::Gap(gap) if new.keyword.is_some_and(Keyword::opens_block) => {
                // With the cursor on its end, the next statement goes inside.
                marker = print::CLOSE.into();
                insert(&mut rewrite, gap, new.block(Vec::new()))
            }
            Self::Gap(gap) => insert(&mut rewrite, gap, new),
            Self::NewSubmission(gap) => insert(&mut rewrite, gap, make::execute(QueueKind::Direct.name(), vec![new])),
            Self::Around(first, last) => rewrite.wrap(first, last, new),
        };
        Rearrangement::at(rewrite, &marker)
    }
}

/// Stays close to the statement before it, and so above the comments of the next.
fn insert<'r, 'a>(rewrite: &'r mut Rewrite<'a>, gap: usize, new: NewStatement) -> &'r mut Rewrite<'a> {
    let statements = &rewrite.scenario.statements;
    match (gap.checked_sub(1).map(|previous| statements[previous]), statements.get(gap)) {
        (_, None) => rewrite.append(new),
        (_, Some(next)) if matches!(next.command, Command::End { .. }) => rewrite.insert_at_end(next.span, vec![new]),
        (Some(previous), _) if !previous.command.opens_block() => rewrite.insert_after(previous.span, vec![new]),
        (_, Some(next)) => rewrite.insert_before(next.span, vec![new]),
    }
}

/// A closing brace stands for its block.
fn opener_of(scenario: &Scenario, statement: StatementId) -> StatementId {
    if let Command::End { opener } = scenario[statement].command { opener } else { statement }
}

/// Never empty.
pub(super) fn destinations(scenario: &Scenario, keyword: Keyword, selection: Selection) -> Vec<Destination> {
    let (outline, end) = (Outline::new(scenario), scenario.statements.len());
    let mut all = Vec::new();
    let mut offer = |key: &str, line: Option<StatementId>, spot| {
        if all.iter().any(|earlier: &Destination| earlier.spot == spot) {
            return;
        }
        let line = Value::Line(line.map_or(Span::default(), |line| scenario[line].span));
        let label = Wording::new(scenario).using(&BUILDER).sentence(key, &[("line", line)]).plain();
        all.push(Destination { label, spot });
    };
    let own = selection.statement.map(|selected| opener_of(scenario, selected));
    let submission = own.and_then(|own| outline.submission(own).or(outline.is_submission(own).then_some(own)));
    let unit = submission.or(own);
    let outside_batch = |own| outline.batch(own).filter(|&batch| !suits_batch(scenario, batch, keyword)).unwrap_or(own);
    let command = own.filter(|_| own != unit).map(outside_batch);
    let after = |statement| outline.end(statement).index() + 1;
    let around = |first: StatementId, last| Spot::Around(scenario[first].span, scenario[outline.end(last)].span);
    let block = own.filter(|&own| scenario[own].command.opens_block() && !selection.is_past_block);
    let inside = block.and_then(|block| Some((block, spot_inside(scenario, &outline, block, keyword)?)));
    // A new block goes around a full one, but into an empty one.
    let wraps = keyword.opens_block()
        && keyword != Keyword::Execute
        && block.is_some_and(|block| after(block) > block.index() + 2);
    if let Some((block, spot)) = inside.filter(|_| !wraps) {
        offer("place/inside", Some(block), spot);
    }
    match keyword.place() {
        Place::TopLevel => offer("place/declarations", None, Spot::Declarations),
        _ if keyword == Keyword::Repeat => {
            if let Some(first) = unit.map(|unit| outline.around(unit).last().unwrap_or(unit)) {
                offer("place/from", Some(first), around(first, StatementId::new(end - 1)));
                offer("place/around", Some(first), around(first, first));
            }
            offer("place/end", None, Spot::Gap(end));
        }
        _ if matches!(keyword, Keyword::Pass | Keyword::For) => {
            command.into_iter().chain(unit).for_each(|inner| offer("place/around", Some(inner), around(inner, inner)));
            if let Some(inner) = command.or(unit) {
                offer("place/after", Some(outline.end(inner)), Spot::Gap(after(inner)));
            }
            offer("place/end", None, Spot::Gap(end));
        }
        Place::Cpu => {
            if let Some(unit) = unit {
                offer("place/after", Some(outline.end(unit)), Spot::Gap(after(unit)));
                offer("place/before", Some(unit), Spot::Gap(unit.index()));
            }
            offer("place/end", None, Spot::Gap(end));
        }
        _ => {
            if let Some(command) = command {
                if keyword == Keyword::Batch && scenario[command].command.is_barrier() {
                    offer("place/around", Some(command), around(command, command));
                }
                offer("place/after", Some(outline.end(command)), Spot::Gap(after(command)));
                offer("place/before", Some(command), Spot::Gap(command.index()));
            }
            let last =
                || scenario.statement_ids().filter(|&id| outline.is_submission(id)).last().filter(|_| own.is_none());
            if let Some(submission) = submission.or_else(last) {
                offer("place/submission-end", Some(submission), Spot::Gap(outline.end(submission).index()));
            }
            offer("place/new-submission", None, Spot::NewSubmission(unit.map_or(end, after)));
        }
    }
    all
}

/// One call takes legacy barriers or enhanced ones, never both.
fn suits_batch(scenario: &Scenario, batch: StatementId, keyword: Keyword) -> bool {
    let mut barriers = scenario.body(batch).map(|id| scenario[id].command).filter(Command::is_barrier);
    keyword.is_barrier() && barriers.all(|other| other.is_enhanced() == keyword.barrier_type().is_some())
}

/// The end of a block, if the statement may stand there.
fn spot_inside(scenario: &Scenario, outline: &Outline, block: StatementId, keyword: Keyword) -> Option<Spot> {
    let brace = outline.end(block);
    let is_in_list = outline.submission(brace).is_some();
    let fits = match keyword.place() {
        Place::TopLevel | Place::Exercise => false,
        _ if keyword == Keyword::Repeat => false,
        _ if outline.batch(brace).is_some_and(|batch| !suits_batch(scenario, batch, keyword)) => false,
        Place::CommandList if !is_in_list => return Some(Spot::NewSubmission(brace.index())),
        Place::Cpu => !is_in_list,
        Place::CommandList | Place::Anywhere => true,
    };
    fits.then_some(Spot::Gap(brace.index()))
}

/// The selected statement and the blocks around it, innermost first.
pub fn enclosing(scenario: &Scenario, selected: StatementId) -> Vec<Span> {
    let (outline, own) = (Outline::new(scenario), opener_of(scenario, selected));
    [own].into_iter().chain(outline.around(own)).map(|id| scenario[id].span).collect()
}

/// Moves a statement to the next place up or down where it may stand, with its comment and its `allow` lines.
pub fn moved(scenario: &Scenario, selected: StatementId, is_up: bool) -> Option<Rearrangement> {
    let (outline, own) = (Outline::new(scenario), opener_of(scenario, selected));
    let (last, is_in_list) = (outline.end(own), outline.submission(own).is_some());
    let keyword = scenario.reparse(scenario[own].span).keyword();
    let fits = |&gap: &usize| match (gap < scenario.statements.len()).then(|| StatementId::new(gap)) {
        Some(next) => {
            outline.submission(next).is_some() == is_in_list
                && outline.batch(next).is_none_or(|batch| keyword.is_some_and(|it| suits_batch(scenario, batch, it)))
        }
        None => !is_in_list,
    };
    let gap =
        if is_up { (0..own.index()).rfind(fits) } else { (last.index() + 2..=scenario.statements.len()).find(fits) }?;
    let mut rewrite = Rewrite::new(scenario);
    let lines = rewrite.cut(scenario[own].span.to(scenario[last].span));
    insert(&mut rewrite, gap, lines);
    let marker = scenario[last].span.of(&scenario.text).lines().next().unwrap_or_default();
    Some(Rearrangement::at(rewrite, marker))
}

/// Deletes the statement or declaration at `span`. A submission goes with its commands; any other block leaves them.
pub fn deleted(scenario: &Scenario, span: Span) -> Vec<Edit> {
    let (mut rewrite, outline) = (Rewrite::new(scenario), Outline::new(scenario));
    match scenario.statement_with(span).filter(|&id| scenario[id].command.opens_block()) {
        Some(block) if outline.is_submission(block) => _ = rewrite.cut(span.to(scenario[outline.end(block)].span)),
        Some(block) => _ = rewrite.unwrap(span, scenario[outline.end(block)].span),
        None => _ = rewrite.delete(span),
    }
    rewrite.finish()
}
