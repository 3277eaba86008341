//! How the blocks of a scenario nest.

use crate::finding::{DeclarationId, StatementId};
use crate::scenario::{Command, Scenario};
use crate::syntax::Span;

impl Scenario {
    /// `None` for the span of a declaration, or of text that could not be read.
    pub fn statement_with(&self, span: Span) -> Option<StatementId> {
        self.statement_at(span.start).filter(|&id| self[id].span == span)
    }

    pub fn declaration_with(&self, span: Span) -> Option<DeclarationId> {
        self.declarations.binary_search_by_key(&span, |declaration| declaration.span).ok().map(DeclarationId::new)
    }
}

pub struct Outline {
    commands: Vec<Command>,
    parents: Vec<Option<StatementId>>,
    ends: Vec<StatementId>,
}

impl Outline {
    pub fn new(scenario: &Scenario) -> Self {
        let (mut parents, mut ends) = (Vec::new(), scenario.statement_ids().collect::<Vec<_>>());
        let mut open = None;
        for id in scenario.statement_ids() {
            parents.push(open);
            if let Command::End { opener } = scenario[id].command {
                (ends[opener.index()], open) = (id, parents[opener.index()]);
            } else if scenario[id].command.opens_block() {
                open = Some(id);
            }
        }
        Self { commands: scenario.statements.iter().map(|statement| statement.command).collect(), parents, ends }
    }

    /// The block that holds a statement. A closing brace is inside its own block.
    pub fn parent(&self, statement: StatementId) -> Option<StatementId> {
        self.parents[statement.index()]
    }

    /// The closing brace of a block. Any other statement is its own end.
    pub fn end(&self, statement: StatementId) -> StatementId {
        self.ends[statement.index()]
    }

    /// The blocks around a statement, innermost first.
    pub fn around(&self, statement: StatementId) -> impl Iterator<Item = StatementId> {
        std::iter::successors(self.parent(statement), |&block| self.parent(block))
    }

    pub fn is_submission(&self, statement: StatementId) -> bool {
        matches!(self.commands[statement.index()], Command::Execute { .. })
    }

    pub fn is_loop(&self, statement: StatementId) -> bool {
        matches!(self.commands[statement.index()], Command::Repeat { .. } | Command::For { .. })
    }

    pub fn submission(&self, statement: StatementId) -> Option<StatementId> {
        self.around(statement).find(|&block| self.is_submission(block))
    }

    pub fn batch(&self, statement: StatementId) -> Option<StatementId> {
        self.around(statement).find(|&block| matches!(self.commands[block.index()], Command::Batch))
    }

    /// How many loop variables the statement can see.
    pub fn loop_depth(&self, statement: StatementId) -> usize {
        self.around(statement).filter(|&block| self.is_loop(block)).count()
    }
}
