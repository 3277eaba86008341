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
    pub(super) fn transition_in_braces(&mut self, members: &[Passed<'s>], span: Span) -> Option<Data> {
        let first = members
            .windows(2)
            .position(|pair| pair.iter().all(|member| member.value.is_state()))
            .filter(|&first| first > 0)?;
        let call = Call { name: "transition", qualifier: None, object: None, arguments: members.to_vec(), span };
        self.transition(&call, Some(first), first + 1)
    }

    pub(super) fn transition(&mut self, call: &Call<'s>, before: Option<usize>, after: usize) -> Option<Data> {
        let (first, last) =
            (before.map_or(after, |before| before.min(after)), before.map_or(after, |before| before.max(after)));
        let argument = |at: usize| call.arguments.get(at).map(|it| it.value.clone());
        let Some(resource) = self.resource_of(call, first) else {
            self.skip("import/unknown-resource", call.span, self.list_of(call));
            return Some(Data::Null);
        };
        let mut record = Record::default();
        record.set(Field::After, argument(after)?);
        record.fields.extend(before.and_then(argument).map(|before| (Field::Before, before)));
        let mut parts = Vec::new();
        for (at, passed) in call
            .arguments
            .iter()
            .enumerate()
            .filter(|(at, it)| (*at < first || *at > last) && it.value.span != resource.span)
        {
            let (value, field) = (&passed.value, passed.name.and_then(Field::find));
            let is_flags = value.name().is_some_and(|name| mentions(name, &["flag"]))
                || (value.int().is_none() && half_of(value).is_some());
            let is_part = match value.name() {
                Some(name) => mentions(name, PART_WORDS) || (at == last + 1 && name.len() <= 3 && !self.is_list(value)),
                None => {
                    value.int().is_some()
                        && !passed.is_flag(self.source)
                        && passed.name.is_none()
                        && (at > last || (at + 1 == first && at > 0))
                }
            };
            match field {
                Some(Field::Flags) => record.set(Field::Flags, value.clone()),
                None if is_flags => record.set(Field::Flags, value.clone()),
                _ if field == Some(Field::Subresource) || is_part => parts.push(value.clone()),
                _ => {}
            }
        }
        let name = fold(call.name);
        if let Some(half) = ["begin", "end"]
            .iter()
            .position(|half| name.starts_with(half))
            .filter(|_| before.is_some() || name.contains("split"))
        {
            record.set(Field::Flags, Value { data: Data::Int(half as i64 + 1), span: call.span });
        }
        let subresource = match &parts[..] {
            [] => Data::Int(ALL_SUBRESOURCES),
            [only] => only.data.clone(),
            [first, ..] if first.int() == Some(ALL_SUBRESOURCES) => first.data.clone(),
            // A mip and a slice, or a range: which subresources those are, only the engine knows.
            several => {
                Data::Name(several.iter().take(4).map(|part| self.name_of(part)).collect::<Vec<_>>().join(";").into())
            }
        };
        record.set(
            Field::Subresource,
            Value { data: subresource, span: parts.first().map_or(call.span, |part| part.span) },
        );
        record.set(Field::Resource, resource);
        Some(self.made(record, call))
    }

    pub(super) fn other_barrier(&mut self, call: &Call<'s>, name: &str) -> Data {
        let is_resource = |value: &Value| {
            !self.is_list(value) && self.draft_of(value).is_none() && !matches!(value.data, Data::Int(1..))
        };
        let mut resources: Vec<Value> = call.arguments.iter().map(|it| it.value.clone()).filter(is_resource).collect();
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
        if let Some(target) = call
            .arguments
            .first()
            .filter(|it| it.is_reference && fold(call.name).starts_with("init") && call.arguments.len() > 3)
        {
            self.store(&target.place, Value { data: Data::Record(record), span: call.span }, call.span);
        }
        Data::Record(record)
    }
}
