//! Barriers from their making to the call that submits them.
//!
//! A barrier counts at each `ResourceBarrier` call that takes it. Fragments often lack that call, so every barrier
//! also holds a place in the recording where it was made: its draft, which counts only if nothing submits it.

use super::constants::ALL_SUBRESOURCES;
use super::value::{Data, Field, Index, Name, Record, Value};
use super::{Action, Barrier, Machine, Part, Subject, Submission, Transition, WrittenState};
use crate::syntax::Span;

pub struct Draft {
    record: usize,
    event: usize,
    pub is_submitted: bool,
    /// The struct was submitted before, or copied: left unsubmitted or unfinished, it is no barrier of its own.
    was_submitted: bool,
    was_copied: bool,
}

/// The key of the wording that says what is missing, and the resource if that is known.
type Unreadable = (&'static str, Option<Name>);

impl Machine<'_, '_> {
    /// Called before a field is set.
    pub fn touch_barrier(&mut self, record: usize, field: Field, value: &Value, statement: Span) {
        let own = self.memory.records[record].draft;
        let is_state = matches!(field, Field::Before | Field::After) && (value.is_state() || own.is_some());
        let is_type = field == Field::Type && value.mentions(&["barriertype"]);
        match own.map(|draft| &self.drafts[draft]) {
            Some(draft) if draft.record == record && !draft.is_submitted => {
                // The line that names the before state is the one that most faults are about.
                if field == Field::Before {
                    self.recording.events[draft.event].span = self.functions.blame(statement);
                }
            }
            None if !is_state && !is_type && field != Field::AliasAfter => {}
            old => {
                let was_submitted = old.is_some_and(|draft| draft.record == record);
                self.open_draft(record, statement, None).was_submitted = was_submitted;
            }
        }
    }

    pub fn open_draft(&mut self, record: usize, span: Span, list: Option<Name>) -> &mut Draft {
        self.memory.records[record].draft = Some(self.drafts.len());
        let event = self.recording.events.len();
        self.emit(Action::Nothing, span, list);
        self.drafts.push_mut(Draft { record, event, is_submitted: false, was_submitted: false, was_copied: false })
    }

    /// A copy that goes into an array takes the draft along, so that the original is free to become another barrier.
    pub fn copy_record(&mut self, original: usize, takes_draft: bool) -> usize {
        let mut record = Record { home: None, ..self.memory.records[original].clone() };
        let draft = record.draft;
        if draft.is_some() {
            record.name = Name::default();
        }
        let copy = self.memory.add_record(record);
        if let Some(draft) = draft.map(|draft| &mut self.drafts[draft]).filter(|draft| draft.record == original) {
            draft.was_copied = true;
            if takes_draft {
                (draft.record, draft.was_submitted) = (copy, false);
            }
        }
        copy
    }

    /// Puts the contents of `new` where `old` is.
    pub fn replace_record(&mut self, old: usize, new: usize) {
        let records = &mut self.memory.records;
        let (name, home) = (records[old].name.clone(), records[old].home);
        records.swap(old, new);
        (records[old].name, records[old].home) = (name, home);
        for (now, was) in [(old, new), (new, old)] {
            if let Some(draft) = records[now].draft.filter(|&draft| self.drafts[draft].record == was) {
                self.drafts[draft].record = now;
            }
        }
    }

    /// The barriers that a value holds, up to `count` of them.
    pub fn barriers_in(&mut self, value: &Value, count: Option<&Value>) -> Vec<Value> {
        let known = count.and_then(Value::int);
        let list = match value.data {
            Data::List(list) => list,
            Data::Record(record) => {
                match self.memory.records[record].home.filter(|_| count.is_some() && known != Some(1)) {
                    Some((list, first)) if let Data::List(rest) = self.slice(list, first..i64::MAX) => rest,
                    _ => return vec![value.clone()],
                }
            }
            _ => return Vec::new(),
        };
        let mut items = self.items(list);
        if let Some(count) = known.filter(|_| items.iter().all(|item| matches!(item.0, Index::Known(_)))) {
            items.retain(|item| matches!(item.0, Index::Known(position) if position < count));
        } else if known.is_none() && count.is_some() && !self.memory.lists[list].is_complete {
            // An array that is filled again under an unknown count has stale items.
            let is_fresh = |item: &(Index, Value)| self.draft_of(&item.1).is_some_and(|draft| !draft.is_submitted);
            if items.iter().any(is_fresh) {
                items.retain(is_fresh);
            }
        }
        items.into_iter().map(|item| item.1).collect()
    }

    pub fn draft_of(&self, value: &Value) -> Option<&Draft> {
        Some(&self.drafts[self.memory.record_of(value)?.draft?])
    }

    pub fn submit(&mut self, barriers: &[Value], call: Span, list: Option<Name>) {
        let batch = (barriers.len() > 1).then_some(self.recording.events.len());
        let submission = Submission { span: self.functions.blame(call), batch };
        for barrier in barriers {
            let Data::Record(record) = barrier.data else {
                self.lose_track("import/unknown-barriers", barrier.span, list.clone());
                continue;
            };
            let action = self.action_of(record, Some(submission));
            self.emit(action, call, list.clone());
            let Some(draft) = self.memory.records[record].draft.map(|draft| &mut self.drafts[draft]) else { continue };
            draft.is_submitted = true;
            let events = &mut self.recording.events;
            let (span, block, last) = (events[draft.event].span, events[draft.event].block, events.len() - 1);
            events[last].span = span;
            // It was made in a block that has ended, so it may not be among those submitted.
            if self.recording.block_ends[block] <= last {
                events[last].block = block;
            }
        }
    }

    pub fn settle_drafts(&mut self) {
        for draft in std::mem::take(&mut self.drafts).into_iter().filter(|draft| !draft.is_submitted) {
            let is_template = draft.was_copied && self.memory.records[draft.record].home.is_none();
            self.recording.events[draft.event].action = match self.action_of(draft.record, None) {
                Action::Skipped(..) if is_template => Action::Nothing,
                _ if draft.was_submitted => Action::Skipped("import/never-submitted", None),
                action => action,
            };
        }
    }

    pub fn is_readable(&self, draft: &Draft) -> bool {
        self.read_barrier(draft.record).is_ok()
    }

    fn action_of(&self, record: usize, submission: Option<Submission>) -> Action {
        match self.read_barrier(record) {
            Ok(barrier) => Action::Barrier(barrier, submission),
            Err((why, resource)) => Action::Skipped(why, resource),
        }
    }

    fn read_barrier(&self, record: usize) -> Result<Barrier, Unreadable> {
        let record = &self.memory.records[record];
        let resource = |field| record.get(field).filter(|value| !value.is_null()).map(|value| self.object_name(value));
        let kind = record.get(Field::Type);
        let is_of_type = |words, number| kind.is_some_and(|kind| kind.int() == Some(number) || kind.mentions(words));
        if is_of_type(&["uav", "unorderedaccess"], 2) {
            return Ok(Barrier::Uav(resource(Field::Resource)));
        }
        if is_of_type(&["alias"], 1) || (kind.is_none() && record.get(Field::AliasAfter).is_some()) {
            return Ok(Barrier::Aliasing(resource(Field::AliasBefore), resource(Field::AliasAfter)));
        }
        if record.get(Field::Before).is_none() && record.get(Field::After).is_none() {
            return Err(("import/unknown-state", resource(Field::Resource)));
        }
        // A struct that is declared outside the paste stands for whatever resource it was given there.
        let own_name =
            || Some(record.name.clone()).filter(|name| !name.is_empty() && record.get(Field::Resource).is_none());
        let name = resource(Field::Resource).or_else(own_name).ok_or(("import/unknown-resource", None))?;
        let zero = Data::Int(0).at(Span::default());
        let state = |field| {
            let value = record.get(field).or(record.is_complete.then_some(&zero))?;
            Some(WrittenState { mask: self.as_state(value)?, span: value.span })
        };
        let after = state(Field::After).ok_or(("import/unknown-state", Some(name.clone())))?;
        let part = match record.get(Field::Subresource) {
            Some(value) => self.part(value),
            None if record.is_complete => Part::First,
            None => Part::Whole,
        };
        let half = record.get(Field::Flags).and_then(half_of);
        let before = state(Field::Before);
        let hides_before = before.is_none() && record.get(Field::Before).is_some();
        let resource = record.get(Field::Resource).map(|resource| resource.span).unwrap_or_default();
        let subject = Subject { name, part };
        Ok(Barrier::Transition(Transition { subject, resource, before, hides_before, after, half }))
    }

    pub fn part(&self, value: &Value) -> Part {
        match value.int() {
            Some(-1 | ALL_SUBRESOURCES) => Part::Whole,
            _ if value.span.of(self.source).starts_with("!0") => Part::Whole,
            Some(index) if let Ok(index) = index.try_into() => Part::Index(index),
            _ => Part::Symbolic(self.name_of(value)),
        }
    }
}

pub fn half_of(flags: &Value) -> Option<&'static str> {
    let is = |word, number| flags.int() == Some(number) || flags.mentions(&[word]);
    [("beginonly", 1, "begin"), ("endonly", 2, "end")].into_iter().find(|half| is(half.0, half.1)).map(|half| half.2)
}
