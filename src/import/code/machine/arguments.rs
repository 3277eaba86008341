//! Makes a barrier from the arguments of a call, once it is known where its states are.

use super::Machine;
use super::barriers::half_of;
use super::calls::{Call, Passed};
use super::constants::ALL_SUBRESOURCES;
use super::value::{Data, Field, Record, Value};
use crate::import::words::{fold, mentions};
use crate::syntax::Span;

const PART_WORDS: &[&str] = &["mip", "sub", "slice", "level", "layer", "face", "plane"];

impl<'s> Machine<'_, 's> {
    /// `{resource, before, after}`, with or without a subresource.
    pub fn transition_in_braces(&mut self, members: &[Passed<'s>], span: Span) -> Option<Data> {
        let are_states = |pair: &[Passed<'s>]| pair.iter().all(|member| member.value.is_state());
        let first = members.windows(2).position(are_states).filter(|&first| first > 0)?;
        let call = Call { name: "transition", qualifier: "".into(), object: None, arguments: members.to_vec(), span };
        self.transition(&call, Some(first), first + 1)
    }

    pub fn transition(&mut self, call: &Call<'s>, before: Option<usize>, after: usize) -> Option<Data> {
        let (first, last) = (after.min(before.unwrap_or(after)), after.max(before.unwrap_or(after)));
        let Some(resource) = self.resource_of(call, first) else {
            self.skip("import/unknown-resource", call.span, self.list_of(call));
            return Some(Data::Null);
        };
        let mut record = Record::default();
        record.set(Field::After, call.value(after)?.clone());
        record.fields.extend(before.and_then(|at| Some((Field::Before, call.value(at)?.clone()))));
        let mut parts = Vec::new();
        for (at, passed @ Passed { value, .. }) in call.arguments.iter().enumerate() {
            if (first..=last).contains(&at) || value.span == resource.span {
                continue;
            }
            let is_flags = value.mentions(&["flag"]) || (value.int().is_none() && half_of(value).is_some());
            let is_in_place = passed.name.is_none() && (at > last || (at + 1 == first && at > 0));
            let is_part = match value.name() {
                Some(name) => mentions(name, PART_WORDS) || (at == last + 1 && name.len() <= 3 && !self.is_list(value)),
                None => is_in_place && self.is_number(value),
            };
            match passed.field() {
                Some(Field::Flags) => record.set(Field::Flags, value.clone()),
                None if is_flags => record.set(Field::Flags, value.clone()),
                field if field == Some(Field::Subresource) || is_part => parts.push(value),
                _ => {}
            }
        }
        let name = fold(call.name);
        let half = ["begin", "end"].iter().position(|half| name.starts_with(half));
        if let Some(half) = half.filter(|_| before.is_some() || name.contains("split")) {
            record.set(Field::Flags, Data::Int(half as i64 + 1).at(call.span));
        }
        let subresource = match &parts[..] {
            [] => Data::Int(ALL_SUBRESOURCES),
            [only] => only.data.clone(),
            [first, ..] if first.int() == Some(ALL_SUBRESOURCES) => first.data.clone(),
            // A mip and a slice, or a range: which subresources those are, only the engine knows.
            several => Data::Name(self.names_of(several.iter().copied()).join(";").into()),
        };
        record.set(Field::Subresource, subresource.at(parts.first().map_or(call.span, |part| part.span)));
        record.set(Field::Resource, resource);
        Some(self.made(record, call))
    }

    pub fn other_barrier(&mut self, call: &Call<'s>, name: &str) -> Data {
        let is_resource = |value: &Value| {
            !self.is_list(value) && self.draft_of(value).is_none() && !matches!(value.data, Data::Int(1..))
        };
        let mut resources: Vec<Value> = call.values().filter(|value| is_resource(value)).cloned().collect();
        if resources.is_empty() && !call.arguments.is_empty() {
            resources.extend(call.object.clone().filter(is_resource));
        }
        let is_aliasing = mentions(name, &["alias"]);
        let mut record = Record::default();
        record.set(Field::Type, Value { data: Data::Int(if is_aliasing { 1 } else { 2 }), span: call.span });
        let fields: &[Field] = if is_aliasing { &[Field::AliasAfter, Field::AliasBefore] } else { &[Field::Resource] };
        record.fields.extend(fields.iter().copied().zip(resources.into_iter().take(fields.len()).rev()));
        self.made(record, call)
    }

    fn made(&mut self, record: Record, call: &Call<'s>) -> Data {
        let record = self.memory.add_record(record);
        self.open_draft(record, call.span, self.list_of(call));
        // TerraFX fills an `out` argument.
        if call.arguments.len() > 3 && call.arguments[0].is_reference && fold(call.name).starts_with("init") {
            self.store(&call.arguments[0].place, Data::Record(record).at(call.span), call.span);
        }
        Data::Record(record)
    }
}
