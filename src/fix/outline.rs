//! How the blocks of a scenario nest.

use crate::finding::StatementId;
use crate::scenario::{Command, Scenario};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Submission,
    Loop,
    Batch,
    Other,
}

pub struct Outline {
    kinds: Vec<Kind>,
    parents: Vec<Option<StatementId>>,
    ends: Vec<StatementId>,
}

impl Outline {
    pub fn new(scenario: &Scenario) -> Self {
        let (mut parents, mut ends) = (Vec::new(), scenario.statement_ids().collect::<Vec<_>>());
        let mut open = None;
        for id in scenario.statement_ids() {
            parents.push(open);
            match scenario[id].command {
                Command::End { opener } => (ends[opener.index()], open) = (id, parents[opener.index()]),
                command if command.opens_block() => open = Some(id),
                _ => {}
            }
        }
        let kinds = scenario.statements.iter().map(|statement| match statement.command {
            Command::Execute { .. } => Kind::Submission,
            Command::Repeat { .. } | Command::For { .. } => Kind::Loop,
            Command::Batch => Kind::Batch,
            _ => Kind::Other,
        });
        Self { kinds: kinds.collect(), parents, ends }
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
        self.kinds[statement.index()] == Kind::Submission
    }

    pub fn is_loop(&self, statement: StatementId) -> bool {
        self.kinds[statement.index()] == Kind::Loop
    }

    pub fn submission(&self, statement: StatementId) -> Option<StatementId> {
        self.around(statement).find(|&block| self.is_submission(block))
    }

    pub fn batch(&self, statement: StatementId) -> Option<StatementId> {
        self.around(statement).find(|&block| self.kinds[block.index()] == Kind::Batch)
    }

    /// How many loop variables the statement can see.
    pub fn loop_depth(&self, statement: StatementId) -> usize {
        self.around(statement).filter(|&block| self.is_loop(block)).count()
    }
}
