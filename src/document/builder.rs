//! The menus and forms that build a scenario without typing.

use super::Document;
use crate::d3d12::{Surface, Target};
use crate::editing::{self, Draft, Preview, Rearrangement, Setting};
use crate::finding::StatementId;
use crate::syntax::{Edit, Keyword, Span};

const MOST_DECLARATIONS: usize = 60;
const LONGEST_LABEL: usize = 40;

/// What can be changed from where the reader is. Each statement goes with its first words.
#[derive(Default)]
pub struct Changeable {
    /// The statement or declaration there, and then the blocks around it.
    pub here: Vec<(Span, String)>,
    /// That statement, unless it is a declaration, which has no place to move to.
    pub movable: Option<StatementId>,
    /// The other declarations.
    pub declarations: Vec<(Span, String)>,
}

pub enum DraftChange {
    /// Of the field with this index.
    Value(usize, String),
    Bits(usize, u64),
    Destination(usize),
    RenameUses(bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SettingGroup {
    Target,
    HeapTier,
    Sdk,
}

impl Document {
    pub fn target(&self) -> Target {
        self.scenario().target
    }

    pub fn changeable(&self) -> Changeable {
        let (scenario, editing::Selection { statement, declaration, .. }) = (self.scenario(), self.under_cursor());
        let labelled = |span| {
            let statement = scenario.reparse(span);
            let first = statement.operands().next().map_or(statement.head.span, |first| first.span);
            (span, statement.head.span.to(first).of(self.text()).chars().take(LONGEST_LABEL).collect())
        };
        let movable = statement.filter(|_| declaration.is_none());
        let here = movable.map_or(Vec::from_iter(declaration), |statement| editing::enclosing(scenario, statement));
        let others =
            editing::declarations(scenario, MOST_DECLARATIONS).into_iter().filter(|&span| Some(span) != declaration);
        Changeable {
            here: here.into_iter().map(labelled).collect(),
            movable,
            declarations: others.map(labelled).collect(),
        }
    }

    pub fn move_statement(&self, statement: StatementId, is_up: bool) -> Option<Rearrangement> {
        editing::moved(self.scenario(), statement, is_up)
    }

    pub fn delete(&self, statement: Span) -> Vec<Edit> {
        editing::deleted(self.scenario(), statement)
    }

    /// A new statement near the reader's place.
    pub fn new_draft(&self, keyword: Keyword) -> Draft {
        Draft::new(self.scenario(), keyword, self.under_cursor())
    }

    pub fn draft_of(&self, statement: Span) -> Option<Draft> {
        Draft::of(self.scenario(), statement)
    }

    pub fn revise(&self, draft: &Draft, change: DraftChange) -> Draft {
        match change {
            DraftChange::Value(field, value) => draft.with_value(self.scenario(), field, value),
            DraftChange::Bits(field, bits) => draft.with_bits(self.scenario(), field, bits),
            DraftChange::Destination(destination) => draft.with_destination(self.scenario(), destination),
            DraftChange::RenameUses(renames_uses) => {
                let mut next = draft.clone();
                next.renames_uses = renames_uses;
                next
            }
        }
    }

    /// The kind of resource that a draft declares or names, if that is known.
    pub fn surface_of(&self, draft: &Draft) -> Option<Surface> {
        draft.surface(self.scenario())
    }

    /// The resource of a list item as a whole, and the parts of it that can be named.
    pub fn parts_of(&self, item: &str) -> Vec<String> {
        editing::parts_of(self.scenario(), item)
    }

    pub fn preview(&self, draft: &Draft) -> Preview {
        draft.preview(&self.analysis, self.is_quick_to_fix().then_some(self.limits))
    }

    pub fn save(&self, draft: &Draft) -> Rearrangement {
        draft.change(self.scenario())
    }

    /// If that is wanted and quick, each goes with the problems that the scenario would then have.
    pub fn settings(&self, group: SettingGroup, with_outcomes: bool) -> Vec<(Setting, Option<String>)> {
        let settings = match group {
            SettingGroup::Target => Setting::targets(self.scenario()),
            SettingGroup::HeapTier => Setting::heap_tiers(self.scenario()),
            SettingGroup::Sdk => Setting::sdk_versions(self.scenario()),
        };
        let with_outcome = |setting: Setting| {
            let outcome =
                (with_outcomes && self.is_quick_to_fix()).then(|| setting.outcome(self.scenario(), self.limits));
            (setting, outcome)
        };
        settings.into_iter().map(with_outcome).collect()
    }

    fn under_cursor(&self) -> editing::Selection {
        editing::Selection::new(&self.analysis, self.step(), self.selection.cursor)
    }
}
