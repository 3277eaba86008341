//! Calls that make a barrier but whose definition is not shown: the helpers of each binding, and engines' own.
//! They are read by what they are given, since every engine has other names and another order.

use super::calls::Call;
use super::value::{Data, Field, Mask, Name, Value};
use super::{Action, Machine};
use crate::d3d12::Family;
use crate::import::words::{fold, last_member, mentions};

const BARRIER_WORDS: &[&str] = &["transit", "barrier"];
const TRACKER_WORDS: &[&str] =
    &["state", "require", "prepare", "become", "change", "switch", "ensure", "use", "track", "move"];
/// Functions that take states without changing any.
const OBSERVERS: &[&str] =
    &["assert", "expect", "log", "print", "verify", "check", "validate", "is", "has", "get", "format", "tostring"];
const CREATORS: &[&str] = &["create", "alloc", "import", "register", "wrap"];
const STATE_WORDS: &[&str] = &["state", "before", "after", "prev", "old", "usage"];
const RESOURCE_WORDS: &[&str] = &["buffer", "texture", "resource", "light", "args"];
const LIST_WORDS: &[&str] = &["cmd", "command", "list", "context", "ctx", "encoder", "recorder"];

/// By its own name, or by its type's, as in `CD3DX12_RESOURCE_BARRIER::UAV`.
fn is_barrier_call(call: &Call<'_>) -> bool {
    mentions(call.name, BARRIER_WORDS) || mentions(last_member(&call.qualifier), BARRIER_WORDS)
}

impl<'s> Machine<'_, 's> {
    pub fn is_list(&self, value: &Value) -> bool {
        let Some(name) = value.name().map(|name| last_member(name)) else { return false };
        let is_resource = || mentions(name, RESOURCE_WORDS) && !mentions(name, &["cmdbuffer", "commandbuffer"]);
        let is_named_so = || matches!(name, "cl" | "cb" | "gfx") || (mentions(name, LIST_WORDS) && !is_resource());
        self.list_names.contains(name) || is_named_so()
    }

    /// A place that wants a state also takes a number, or a bare name such as `CopyDest`.
    pub fn as_state(&self, value: &Value) -> Option<Mask> {
        match &value.data {
            Data::Name(name) if last_member(name).starts_with(char::is_uppercase) => self.state_named(name),
            _ => value.mask(Family::States),
        }
    }

    /// Takes only the new state, and keeps the old one itself.
    pub fn is_tracker(&self, call: &Call<'s>) -> bool {
        let is_resource = |value: &Value| value.mask(Family::States).is_none() && !self.is_list(value);
        let is_named_so =
            mentions(call.name, BARRIER_WORDS) || mentions(call.name, TRACKER_WORDS) || fold(call.name) == "to";
        is_named_so && !mentions(call.name, CREATORS) && (call.object.is_some() || call.values().any(is_resource))
    }

    /// `true` and `false` do not count.
    pub fn is_number(&self, value: &Value) -> bool {
        let written = value.span.of(self.source);
        value.int().is_some() && !written.eq_ignore_ascii_case("true") && !written.eq_ignore_ascii_case("false")
    }

    /// `None` if the call has nothing to do with barriers.
    pub fn wrapper(&mut self, call: &Call<'s>) -> Option<Data> {
        let (name, is_barrier) = (fold(call.name), is_barrier_call(call));
        let first_word = call.name.split('_').next().map(fold).unwrap_or_default();
        let observes = |word: &&str| first_word == *word || (word.len() > 2 && name.starts_with(word));
        if !is_barrier && (OBSERVERS.iter().any(observes) || name.contains("assert")) {
            return None;
        }
        let states = self.state_positions(call);
        if let Some((before, after)) = self.before_and_after(call, &states) {
            return self.transition(call, before, after);
        }
        let whole_name = [last_member(&call.qualifier), call.name].concat();
        match states[..] {
            // A conversion between an engine's states and the API's.
            [_] if call.arguments.len() == 1 && call.object.is_none() => Some(call.value(0)?.data.clone()),
            [_, ..] => {
                self.doubt_arguments(call);
                self.skip("import/unknown-call", call.span, self.list_of(call));
                Some(self.returned(call).data)
            }
            [] if is_barrier && mentions(&whole_name, &["uav", "unorderedaccess", "alias"]) => {
                Some(self.other_barrier(call, &whole_name))
            }
            [] if name.contains("transit") && call.arguments.len() > 1 => {
                let resource = self.resource_of(call, 1 + usize::from(self.is_list(&call.arguments[0].value)));
                let skipped = Action::Skipped("import/unknown-state", resource.map(|it| self.object_name(&it)));
                self.emit(skipped, call.span, self.list_of(call));
                Some(Data::Null)
            }
            [] => None,
        }
    }

    /// Bare names such as `CopyDest` count only in a barrier call that has no two states besides.
    fn state_positions(&self, call: &Call<'s>) -> Vec<usize> {
        let takes_names = call.values().filter(|value| value.is_state()).count() < 2 && is_barrier_call(call);
        let is_state = |value: &Value| {
            value.is_state() || (takes_names && value.int().is_none() && self.as_state(value).is_some())
        };
        (0..call.arguments.len()).filter(|&at| is_state(&call.arguments[at].value)).collect()
    }

    /// The positions of the two states, if the call is a transition.
    fn before_and_after(&self, call: &Call<'s>, states: &[usize]) -> Option<(Option<usize>, usize)> {
        let named = |field| call.arguments.iter().position(|it| it.field() == Some(field));
        if let Some(after) = named(Field::After) {
            return Some((named(Field::Before).or(states.iter().copied().find(|&state| state != after)), after));
        }
        let (is_barrier, is_tracker) = (is_barrier_call(call), self.is_tracker(call));
        let is_number = |at: usize| call.value(at).is_some_and(|value| self.is_number(value));
        // What stands beside a state is one too if it is named like one, and something else can be the resource.
        let is_hidden_state = |at: usize| {
            call.value(at).is_some_and(|value| value.data == Data::Unknown || value.member_mentions(STATE_WORDS))
                && self.resource_of(call, at).is_some_and(|resource| resource.span != call.arguments[at].value.span)
        };
        match *states {
            [before, after] if after == before + 1 => {
                let copies = ["copy", "blit", "resolve"].iter().any(|verb| fold(call.name).starts_with(verb));
                (is_barrier || !(copies || mentions(call.name, CREATORS))).then_some((Some(before), after))
            }
            [_] if !is_tracker => None,
            [after] if (after > 0 && is_hidden_state(after - 1)) || (after > 1 && is_number(after - 1)) => {
                Some((Some(after - 1), after))
            }
            [before] if is_hidden_state(before + 1) => Some((Some(before), before + 1)),
            [after] => Some((None, after)),
            [] if is_barrier || mentions(call.name, &["resourcestate", "changestate"]) => (1..call.arguments.len())
                .find(|&at| is_number(at) && is_number(at + 1))
                .map(|before| (Some(before), before + 1)),
            _ => None,
        }
    }

    pub fn list_of(&self, call: &Call<'s>) -> Option<Name> {
        call.values().chain(&call.object).find(|value| self.is_list(value)).map(|list| self.object_name(list))
    }

    /// The first argument before `first_state` that could be a resource; or the object; or a later argument.
    pub fn resource_of(&self, call: &Call<'s>, first_state: usize) -> Option<Value> {
        let is_candidate = |value: &&Value| {
            matches!(value.data, Data::Name(_) | Data::Returned(_) | Data::Record(_) | Data::View(_) | Data::Unknown)
                && self.draft_of(value).is_none()
                && !value.member_mentions(&["subresource"])
        };
        let is_tool = |value: &Value| self.is_list(value) || value.member_mentions(&["device", "barrier", "tracker"]);
        let named = call.arguments.iter().find(|it| it.field() == Some(Field::Resource)).map(|it| &it.value);
        let earlier = || call.values().take(first_state).filter(is_candidate);
        let mut later = call.values().skip(first_state).filter(is_candidate);
        let found = named
            .or_else(|| earlier().chain(&call.object).find(|value| !is_tool(value)))
            .or_else(|| later.find(|value| first_state < 2 && !is_tool(value) && self.as_state(value).is_none()))
            .or_else(|| earlier().last());
        found.cloned()
    }
}
