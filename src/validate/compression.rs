//! What is wrong with the `PRESERVE` bits of a state, and with the compression flags, whatever the tiles hold.

use crate::d3d12::{
    Console, Constant, Description, Encodings, Family, Metadata, Preserve, ResourceFlags, State, States, Surface,
    Target,
};
use crate::finding::rules::compression::{CompressionFault::*, Misnomer};
use crate::finding::{Finding, Focus, Reporter, Severity};
use crate::scenario::{Command, Declaration, Scenario};
use crate::syntax::{Key, Piece, Span, Statement, Term, TokenKind};

/// The bits by themselves, as a state.
pub fn only(preserve: Preserve) -> State {
    State { access: States::COMMON, preserve }
}

/// Judges one Xbox One state on a kind of resource. `names` are the constants that it was written in, if any.
/// The wording of the finding needs no scenario.
pub fn check_value(state: State, names: &[&Constant], surface: Surface) -> Option<Finding> {
    let clashing = contradicted(state.preserve, surface);
    let meaningless = state.preserve - Preserve::meaningful_on(surface);
    Some(Finding::new(if !clashing.is_empty() {
        ContradictoryBits { keeping: clashing.keeping_bits(), expanding: clashing.expanding_bits() }
    } else if !meaningless.is_empty() {
        match surface {
            Surface::Color => MeaninglessOnColor(meaningless),
            Surface::Depth => MeaninglessOnDepth(meaningless),
            Surface::Buffer => MeaninglessOnBuffer(meaningless),
        }
    } else {
        let name = names.iter().find(|name| name.surface().is_some_and(|meant| meant != surface))?;
        let meaning = only(Preserve::from_bits_truncate(name.value as u32)).spell(Target::XboxOne, surface);
        let misnomer = Misnomer { name: name.name.clone(), meaning };
        if surface == Surface::Depth { ColorNameOnDepth(misnomer) } else { DepthNameOnColor(misnomer) }
    }))
}

/// The encodings that the bits ask to keep and to expand at once.
pub fn contradicted(bits: Preserve, surface: Surface) -> Encodings {
    Encodings::possible_on(surface).kept_by(bits).expanded_by(bits)
}

/// The bits of a state that achieve nothing on a resource with this metadata.
pub fn check_effect(state: State, metadata: Metadata) -> Option<Finding> {
    let (all, kept) = (metadata.encodings, metadata.kept(state));
    let defeated = all.kept_by(state.preserve) - kept;
    if !defeated.is_empty() {
        let larger = (all - kept - defeated) & (Encodings::FRAGMENTS | Encodings::DCC | Encodings::FMASK);
        let suffices =
            |bits: &Preserve| metadata.kept(State { preserve: state.preserve | *bits, ..state }).contains(defeated);
        let missing = larger.keeping_bits().iter().find(suffices).unwrap_or(larger.keeping_bits());
        return Some(Finding::new(DefeatedBit { bits: defeated.keeping_bits(), missing }));
    }
    let lacking = state.preserve - all.keeping_bits() - all.expanding_bits();
    if !lacking.is_empty() {
        return Some(Finding::new(BitWithoutMetadata(lacking)));
    }
    let idle = state.preserve - metadata.useful_bits(state.access);
    (!idle.is_empty()).then(|| Finding::new(BitInOtherState(idle)))
}

/// The Xbox flags of a description that have no effect.
pub fn check_flags(description: &Description, console: Console) -> Option<Finding> {
    let asked = description.flags & Metadata::ONE_X_FLAGS;
    let metadata = Metadata::of(description, console);
    let (ignored, fault): (_, fn(_) -> _) = if console == Console::One {
        (asked, FlagOnBaseConsole)
    } else if metadata.encodings.is_empty() {
        (asked, FlagWithoutMetadata)
    } else if metadata.has(Encodings::DCC) {
        return None;
    } else {
        (asked & ResourceFlags::ALLOW_DCC, DccOnDepth)
    };
    (!ignored.is_empty()).then(|| Finding::new(fault(ignored)).focus(Focus::Option(Key::Flags)))
}

/// A resource whose description is not known gets the benefit of the doubt.
pub fn metadata_of(scenario: &Scenario, declaration: &Declaration) -> Metadata {
    let mut metadata = Metadata::of(&declaration.description, scenario.console);
    if !declaration.is_described() {
        metadata.is_texture_compatible = true;
        if metadata.has(Encodings::DEPTH) {
            metadata.encodings = Encodings::HTILE;
        }
    }
    metadata
}

/// The constants in a state as it is written, each with its place.
pub fn constants_in(piece: Piece<'_>) -> impl Iterator<Item = (Span, &'static Constant)> {
    let words = piece.tokens.iter().filter(|token| token.kind == TokenKind::Word);
    words.filter_map(move |word| Some((word.span, Family::States.find(word.span.of(piece.text), Target::XboxOne)?)))
}

pub(super) fn check(scenario: &Scenario, reporter: &mut Reporter) {
    for declaration in scenario.declarations.iter().filter(|declaration| !declaration.is_damaged) {
        if let Some(finding) = check_flags(&declaration.description, scenario.console) {
            reporter.report(finding.on(declaration.span).about(declaration.name));
        }
        if let Some(state) = declaration.state.filter(has_bits) {
            let statement = scenario.reparse(declaration.span);
            let side = Side::new(&statement, statement.option(Key::State), state, Focus::Option(Key::State));
            side.check(scenario, declaration, reporter);
        }
    }
    for id in scenario.statement_ids() {
        let Command::Barrier(barrier) = scenario[id].command else { continue };
        let before = barrier.written_before(Target::XboxOne).filter(has_bits);
        let after = barrier.written_after(Target::XboxOne).filter(has_bits);
        if before.or(after).is_none() || !reporter.may_continue(scenario[id].span) {
            continue;
        }
        let statement = scenario.reparse(scenario[id].span);
        let before = before.map(|state| Side::new(&statement, statement.before(), state, Focus::Before));
        let after = after.map(|state| Side::new(&statement, statement.after(), state, Focus::After));
        for side in before.iter().chain(&after) {
            for operand in scenario.operands_of(id) {
                side.check(scenario, &scenario[operand.declaration], reporter);
            }
        }
    }
}

fn has_bits(state: &State) -> bool {
    !state.preserve.is_empty()
}

/// One state in the text.
struct Side {
    statement: Span,
    focus: Focus,
    state: State,
    names: Vec<&'static Constant>,
}

impl Side {
    fn new(statement: &Statement<'_>, term: Option<&Term>, state: State, focus: Focus) -> Self {
        let constants = term.into_iter().flat_map(|term| constants_in(statement.value(term)));
        let mut names: Vec<&Constant> = Vec::new();
        for (_, constant) in constants {
            if constant.surface().is_some() && !names.contains(&constant) {
                names.push(constant);
            }
        }
        Self { statement: statement.span, focus, state, names }
    }

    fn check(&self, scenario: &Scenario, declaration: &Declaration, reporter: &mut Reporter) {
        let (description, metadata) = (&declaration.description, metadata_of(scenario, declaration));
        let is_kind_known = description.is_buffer() || description.flags.intersects(ResourceFlags::TARGETS);
        if !declaration.is_described() && !is_kind_known {
            return;
        }
        let effect = || match self.focus {
            _ if !declaration.is_described() => None,
            // It only repeats what an earlier line chose.
            Focus::Before => None,
            Focus::After => check_effect(self.state, metadata),
            _ => check_effect(self.state, metadata).map(|finding| finding.severity(Severity::Advice)),
        };
        if let Some(finding) = check_value(self.state, &self.names, metadata.surface).or_else(effect) {
            reporter.report(finding.on(self.statement).focus(self.focus).about(declaration.first));
        }
    }
}
