//! From the plan to lines, initial layouts and `expect` lines.

use rustc_hash::FxHashMap;

use super::Scope;
use super::layouts::{Layouts, is_ambiguous};
use super::plan::{Line, Plan, Site};
use crate::d3d12::{BarrierLayout, BarrierValue, Choice, EnhancedBarrier, Feature, Level, ResourceFlags, Usage};
use crate::finding::{DeclarationId, OperandId, StatementId, Subject};
use crate::fix::barriers::{barrier_brackets, split_subresources};
use crate::fix::{FIXES, Outline, Rewrite, Spelling};
use crate::scenario::{Command, Kind, Scenario};
use crate::syntax::{Edit, Key, NewStatement, TokenKind, make, print};

struct Writer<'a> {
    scenario: &'a Scenario,
    scope: &'a Scope,
    outline: Outline,
    spelling: Spelling<'static>,
    rewrite: Rewrite<'a>,
}

pub(super) fn write(scenario: &Scenario, scope: &Scope, layouts: &Layouts, plan: &Plan) -> Vec<Edit> {
    let (outline, spelling, rewrite) = (Outline::new(scenario), Spelling::usual(scenario), Rewrite::new(scenario));
    let mut writer = Writer { scenario, scope, outline, spelling, rewrite };
    if !scenario.device.has(Feature::EnhancedBarriers) {
        writer.rewrite.set_feature(Feature::EnhancedBarriers, Level::ON);
    }
    for id in (0..scenario.declarations.len()).map(DeclarationId::new).filter(|&id| scope.has(id)) {
        writer.declaration(id, layouts);
    }
    writer.barriers(plan);
    for (&statement, seen) in &plan.expectations {
        writer.expectation(statement, seen.only());
    }
    writer.rewrite.finish()
}

impl Writer<'_> {
    fn declaration(&mut self, id: DeclarationId, layouts: &Layouts) {
        let (scenario, declaration) = (self.scenario, &self.scenario[id]);
        if is_ambiguous(declaration) {
            let key = if layouts.is_buffer(id) { "convert/taken-for-buffer" } else { "convert/taken-for-texture" };
            self.rewrite.insert_before(declaration.span, vec![make::comment(FIXES.of(scenario.locale).text(key))]);
        }
        let is_existing = declaration.kind != Kind::Created;
        if declaration.is_swapchain() || (is_existing && (declaration.state.is_none() || declaration.is_structure())) {
            return;
        }
        if declaration.is_structure() {
            self.rewrite.add_flags(declaration.first, ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE);
        }
        let state = scenario.reparse(declaration.span).option(Key::State).map(|term| term.span);
        if !self.scope.is_whole && state.is_none() && layouts.is_buffer(id) {
            return;
        }
        let layout = BarrierValue::Layout(layouts.of(scenario, id, None).unwrap_or(BarrierLayout::Undefined));
        let layout = self.spelling.value(scenario, None, layout);
        match state {
            Some(term) => self.rewrite.replace(term, print::option(Key::InitialLayout.name(), &layout)),
            None => self.rewrite.set_key(declaration.span, Key::InitialLayout, &layout),
        };
    }

    /// A buffer has no layout to expect, and a line that finds several cannot name one.
    fn expectation(&mut self, statement: StatementId, layout: Option<BarrierLayout>) {
        let (scenario, parsed) = (self.scenario, self.scenario.reparse(self.scenario[statement].span));
        let Some(term) = parsed.option(Key::State).or(parsed.option(Key::Layout)) else { return };
        let Some(layout) = layout else {
            self.rewrite.delete(parsed.span);
            return;
        };
        let resource = scenario.operands_of(statement).first().map(|operand| scenario[operand.declaration].first);
        let is_question = parsed.value(term).is_only(TokenKind::Question);
        let value = if is_question {
            "?".into()
        } else {
            self.spelling.value(scenario, resource, BarrierValue::Layout(layout))
        };
        self.rewrite.replace(term.span, print::option(Key::Layout.name(), &value));
    }

    fn barriers(&mut self, plan: &Plan) {
        let scenario = self.scenario;
        let mut transitions: FxHashMap<OperandId, usize> = FxHashMap::default();
        for line in &plan.lines {
            if let Site::Transition(operand, _) = line.site {
                *transitions.entry(operand).or_default() += 1;
            }
        }
        let mut places: Vec<Vec<(&Line, EnhancedBarrier)>> = vec![Vec::new(); scenario.statements.len()];
        for (line, barrier) in plan.lines.iter().zip(plan.barriers(scenario)).filter(|(line, _)| line.is_kept) {
            places[self.place(line.site).index()].push((line, barrier));
        }
        let mut emptied = vec![false; scenario.statements.len()];
        for (id, mut lines) in scenario.statement_ids().zip(places) {
            // A global barrier that stands for nothing in the text is there for what follows it.
            crate::sort::by_key(&mut lines, |(line, _)| !matches!(line.site, Site::Global(_)));
            let mut statements = self.lists(&lines, &transitions);
            if self.outline.batch(id).is_none() {
                statements = make::barrier_call(statements);
            }
            emptied[id.index()] = self.put(id, statements);
        }
        self.delete(&mut emptied);
    }

    fn place(&self, site: Site) -> StatementId {
        let statement = match site {
            Site::Transition(operand, _) | Site::UavBarrier(operand) => return self.scenario.statement_of(operand),
            Site::Global(statement) => return statement,
            Site::Use(operand, _) => self.scenario.statement_of(operand),
        };
        self.scenario.render_pass_around(statement).unwrap_or(statement)
    }

    /// Equal barriers share a line.
    fn lists(
        &self,
        lines: &[(&Line, EnhancedBarrier)],
        transitions: &FxHashMap<OperandId, usize>,
    ) -> Vec<NewStatement> {
        let (scenario, mut lists) = (self.scenario, Vec::<NewStatement>::new());
        let mut places = FxHashMap::default();
        for (line, barrier) in lines {
            let resource = line.declaration.map(|id| scenario[id].first);
            for subject in self.subjects(line, transitions) {
                let place = *places.entry((barrier.kind, barrier.sides)).or_insert(lists.len());
                match lists.get_mut(place) {
                    Some(list) => list.add_subject(&subject),
                    None => lists.push(self.spelling.barrier(scenario, resource, &subject, barrier)),
                }
            }
        }
        lists
    }

    fn subjects(&self, line: &Line, transitions: &FxHashMap<OperandId, usize>) -> Vec<String> {
        let scenario = self.scenario;
        match line.site {
            Site::Global(_) => vec![String::new()],
            Site::Use(_, Some(resource)) => vec![scenario.resource_name(resource)],
            Site::Use(operand, None) => {
                vec![split_subresources(scenario, operand).0 + &barrier_brackets(scenario, operand)]
            }
            Site::Transition(operand, _) if transitions[&operand] > 1 => {
                let parts = line.parts.chunk_by(|one, next| one.0 == next.0).flat_map(|parts| {
                    let (resource, runs) = (parts[0].0, parts.iter().map(|part| (part.1.clone(), ())));
                    let boxes = scenario[resource].shape.few_boxes(runs).into_iter();
                    boxes.map(move |(subresources, ())| Subject { resource, subresources })
                });
                parts.map(|subject| scenario.subject_name(subject)).collect()
            }
            Site::Transition(operand, _) | Site::UavBarrier(operand) => {
                vec![scenario[operand].span.of(&scenario.text).into()]
            }
        }
    }

    /// Puts new barriers in place of the chosen part of a legacy one, or before any other statement. True if that
    /// leaves nothing of the statement.
    fn put(&mut self, id: StatementId, statements: Vec<NewStatement>) -> bool {
        let (scenario, span) = (self.scenario, self.scenario[id].span);
        let operands = scenario.operand_range(id).map(OperandId::new);
        let is_listed = |&operand: &OperandId| {
            scenario[operand].usage == Usage::Named && self.scope.has(scenario[operand].declaration)
        };
        let chosen: Vec<OperandId> =
            operands.filter(is_listed).filter(|_| scenario[id].command.is_legacy_barrier()).collect();
        let is_replaced = match scenario[id].command.is_legacy_barrier() {
            true => self.scope.is_whole || (!chosen.is_empty() && chosen.len() == scenario.operands_of(id).len()),
            false => false,
        };
        match (is_replaced, statements.is_empty()) {
            (true, true) => return true,
            (true, false) => self.rewrite.replace_statement(span, statements),
            (false, true) => self.rewrite.remove_operands(&chosen),
            (false, false) => self.rewrite.remove_operands(&chosen).insert_before(span, statements),
        };
        false
    }

    /// The statements that are left with nothing, and the batches and loops that held only those.
    fn delete(&mut self, emptied: &mut [bool]) {
        let scenario = self.scenario;
        for block in (0..emptied.len()).rev().map(StatementId::new) {
            let mut body = scenario.body(block).filter(|&id| !matches!(scenario[id].command, Command::End { .. }));
            if matches!(scenario[block].command, Command::Batch | Command::For { .. }) {
                emptied[block.index()] = body.all(|id| emptied[id.index()]);
            }
        }
        let mut ids = scenario.statement_ids();
        while let Some(id) = ids.find(|id| emptied[id.index()]) {
            let end = self.outline.end(id);
            self.rewrite.delete(scenario[id].span.to(scenario[end].span));
            ids.by_ref().take(end.index() - id.index()).for_each(drop);
        }
    }
}
