//! Calls that make a barrier but whose definition is not shown: the helpers of each binding, and engines' own.
//! They are read by what they are given, since every engine has other names and another order.

use super::barriers::half_of;
use super::calls::{Call, Passed};
use super::constants::ALL_SUBRESOURCES;
use super::value::{Data, Field, Mask, Name, Record, Value};
use super::{Action, Machine};
use crate::convert::words::{fold, last_member, mentions};
use crate::d3d12::Family;
use crate::syntax::Span;

const BARRIER_WORDS: &[&str] = &["transit", "barrier"];
const TRACKER_WORDS: &[&str] =
    &["state", "require", "prepare", "become", "change", "switch", "ensure", "use", "track", "move"];
/// Functions that take states without changing any.
const OBSERVERS: &[&str] =
    &["assert", "expect", "log", "print", "verify", "check", "validate", "is", "has", "get", "format", "tostring"];
const CREATORS: &[&str] = &["create", "alloc", "import", "register", "wrap"];
const LIST_WORDS: &[&str] = &["cmd", "command", "list", "context", "ctx", "encoder", "recorder"];
const PART_WORDS: &[&str] = &["mip", "sub", "slice", "level", "layer", "face", "plane"];

impl<'s> Machine<'_, 's> {
    pub(super) fn is_list(&self, value: &Value) -> bool {
        let Some(name) = value.name().map(|name| last_member(name)) else { return false };
        let is_resource = || {
            mentions(name, &["buffer", "texture", "resource", "light", "args"])
                && !mentions(name, &["cmdbuffer", "commandbuffer"])
        };
        self.list_names.contains(name)
            || matches!(name, "cl" | "cb" | "gfx")
            || (mentions(name, LIST_WORDS) && !is_resource())
    }

    /// A place that wants a state also takes a number, or a bare name such as `CopyDest`.
    pub(super) fn as_state(&self, value: &Value) -> Option<Mask> {
        match &value.data {
            Data::Name(name)
                if last_member(name).starts_with(char::is_uppercase)
                    && let Some(Data::Mask(mask)) = self.constants.state(name) =>
            {
                Some(mask)
            }
            _ => value.mask(Family::States),
        }
    }

    /// Takes only the new state, and keeps the old one itself.
    pub(super) fn is_tracker(&self, call: &Call<'s>) -> bool {
        let resources =
            call.arguments.iter().filter(|it| it.value.name().is_some() && !self.is_list(&it.value)).count();
        let is_named_so =
            mentions(call.name, BARRIER_WORDS) || mentions(call.name, TRACKER_WORDS) || fold(call.name) == "to";
        is_named_so && !mentions(call.name, CREATORS) && (resources > 0 || call.object.is_some())
    }

    pub(super) fn has_equal_states(&self, call: &Call<'s>) -> bool {
        let mut states = call.arguments.iter().filter(|it| it.value.is_state()).map(|it| &it.value.data);
        matches!((states.next(), states.next()), (Some(Data::Mask(first)), Some(Data::Mask(second))) if first.bits == second.bits)
    }

    /// `{resource, before, after}`, with or without a subresource.
    pub(super) fn transition_in_braces(&mut self, members: &[Passed<'s>], span: Span) -> Option<Data> {
        let first = members
            .windows(2)
            .position(|pair| pair.iter().all(|member| member.value.is_state()))
            .filter(|&first| first > 0)?;
        let call = Call { name: "transition", qualifier: None, object: None, arguments: members.to_vec(), span };
        self.transition(&call, Some(first), first + 1)
    }

    /// `None` if the call has nothing to do with barriers.
    pub(super) fn wrapper(&mut self, call: &Call<'s>) -> Option<Data> {
        let name = fold(call.name);
        let qualified = [call.qualifier.as_deref().map_or("", last_member), call.name].concat();
        let is_barrier = mentions(call.name, BARRIER_WORDS)
            || (mentions(&qualified, BARRIER_WORDS) && call.object.is_none() || self.is_barrier_type(call));
        let first_word = call.name.split('_').next().map(fold).unwrap_or_default();
        let is_observer =
            OBSERVERS.iter().any(|word| first_word == *word || (word.len() > 2 && name.starts_with(word)))
                || name.contains("assert");
        if is_observer && !is_barrier {
            return None;
        }
        let positions = |is_state: &dyn Fn(&Passed<'s>) -> bool| -> Vec<usize> {
            (0..call.arguments.len()).filter(|&at| is_state(&call.arguments[at])).collect()
        };
        let mut states = positions(&|it| it.value.is_state());
        if is_barrier && states.len() < 2 {
            states = positions(&|it| {
                it.value.is_state() || (it.value.int().is_none() && self.as_state(&it.value).is_some())
            });
        }
        let named = |field| call.arguments.iter().position(|it| it.name.and_then(Field::find) == Some(field));
        if let Some(after) = named(Field::After) {
            return self.transition(
                call,
                named(Field::Before).or(states.into_iter().find(|&state| state != after)),
                after,
            );
        }
        // What stands beside a state in a barrier call is a state too, if it is a number or is named like one.
        let looks_like_state = |at: usize| {
            let Some(Passed { value, .. }) =
                call.arguments.get(at).filter(|_| is_barrier && at > 0 || call.object.is_some())
            else {
                return false;
            };
            value.data == Data::Unknown
                || value.name().is_some_and(|name| {
                    mentions(last_member(name), &["state", "before", "after", "prev", "old", "usage"])
                })
        };
        let is_number = |at: usize| {
            is_barrier && call.arguments.get(at).is_some_and(|it| it.value.int().is_some() && !it.is_flag(self.source))
        };
        match states[..] {
            [before, after]
                if after == before + 1
                    && !mentions(&name, &["copy", "blit", "resolve"])
                    && (is_barrier || !mentions(&name, CREATORS)) =>
            {
                self.transition(call, Some(before), after)
            }
            [after] if after > 0 && (looks_like_state(after - 1) || is_number(after - 1)) && self.is_tracker(call) => {
                self.transition(call, Some(after - 1), after)
            }
            [before] if looks_like_state(before + 1) && self.is_tracker(call) => {
                self.transition(call, Some(before), before + 1)
            }
            [after] if self.is_tracker(call) => self.transition(call, None, after),
            // A conversion between an engine's states and the API's.
            [only] if call.arguments.len() == 1 && call.object.is_none() => {
                Some(call.arguments[only].value.data.clone())
            }
            [_, ..] => {
                self.doubt_arguments(call);
                self.skip("import/unknown-call", call.span, self.list_of(call));
                Some(self.returned(call).data)
            }
            [] if mentions(&qualified, &["uav", "unorderedaccess", "alias"]) && is_barrier => {
                Some(self.other_barrier(call, &qualified))
            }
            [] if let Some(first) = (1..call.arguments.len()).find(|&at| is_number(at) && is_number(at + 1)) => {
                self.transition(call, Some(first), first + 1)
            }
            [] if mentions(call.name, &["transit"]) && call.arguments.len() > 1 => {
                let resource = self.resource_of(
                    call,
                    call.arguments.len().min(2) - usize::from(!self.is_list(&call.arguments[0].value)),
                );
                self.emit(
                    Action::Skipped("import/unknown-state", resource.map(|it| self.object_name(&it))),
                    call.span,
                    self.list_of(call),
                );
                Some(Data::Null)
            }
            [] => None,
        }
    }

    /// C# calls a static method through a dot, as in `ResourceBarrier.BarrierAliasing`.
    fn is_barrier_type(&self, call: &Call<'s>) -> bool {
        call.object.as_ref().and_then(Value::name).is_some_and(|name| mentions(last_member(name), BARRIER_WORDS))
    }

    pub(super) fn list_of(&self, call: &Call<'s>) -> Option<Name> {
        call.arguments
            .iter()
            .map(|it| &it.value)
            .chain(&call.object)
            .find(|value| self.is_list(value))
            .map(|list| self.object_name(list))
    }

    /// The nearest argument before `first_state` that could be a resource; or the object; or a later argument.
    fn resource_of(&self, call: &Call<'s>, first_state: usize) -> Option<Value> {
        let is_candidate = |value: &&Value| {
            let is_part = value.name().is_some_and(|name| mentions(last_member(name), &["subresource"]));
            matches!(value.data, Data::Name(_) | Data::Returned(_) | Data::Record(_) | Data::View(_) | Data::Unknown)
                && self.draft_of(value).is_none()
                && !is_part
        };
        let named =
            call.arguments.iter().find(|it| it.name.and_then(Field::find) == Some(Field::Resource)).map(|it| &it.value);
        let (earlier, later) = call.arguments.split_at(first_state);
        let earlier = || earlier.iter().map(|it| &it.value).filter(is_candidate);
        let is_tool = |value: &&Value| {
            self.is_list(value)
                || value.name().is_some_and(|name| mentions(last_member(name), &["device", "barrier", "tracker"]))
        };
        let found = named
            .or_else(|| earlier().find(|value| !is_tool(value)))
            .or(call.object.as_ref().filter(|object| {
                !is_tool(object) && (first_state == 0 || !self.list_names.is_empty() || earlier().next().is_some())
            }))
            .or_else(|| {
                later
                    .iter()
                    .map(|it| &it.value)
                    .filter(is_candidate)
                    .find(|value| !is_tool(value) && first_state < 2 && self.as_state(value).is_none())
            })
            .or_else(|| earlier().next_back());
        found.cloned()
    }

    fn transition(&mut self, call: &Call<'s>, before: Option<usize>, after: usize) -> Option<Data> {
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

    fn other_barrier(&mut self, call: &Call<'s>, name: &str) -> Data {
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
