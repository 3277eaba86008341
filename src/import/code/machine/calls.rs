//! Decides what a call is: plumbing, a function of the paste, the API, a barrier wrapper, or unknown.

use super::Machine;
use super::memory::{Located, Place, join_name};
use super::value::{Callee, Data, Name, Value};
use crate::d3d12::Api;
use crate::import::code::source::{Argument, Kind};
use crate::import::words::{fold, mentions};
use crate::syntax::Span;

/// Functions that may submit lists or wait for them, out of our sight.
const SYNCHRONISING: &[&str] =
    &["wait", "flush", "submit", "execute", "sync", "finish", "present", "nextframe", "completed"];
/// Functions that change no state, whatever they are given.
const HARMLESS: &[&str] =
    &["pix", "setname", "assert", "printf", "log", "view", "event", "marker", "throwif", "failed", "succeeded"];

#[derive(Clone)]
pub struct Call<'s> {
    pub name: &'s str,
    /// What stands before the name, be it a type, a namespace or an object.
    pub qualifier: Option<Name>,
    /// The object, unless that is `this`.
    pub object: Option<Value>,
    pub arguments: Vec<Passed<'s>>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Passed<'s> {
    pub name: Option<&'s str>,
    pub value: Value,
    pub place: Place,
    pub is_reference: bool,
}

impl Passed<'_> {
    pub fn is_flag(&self, source: &str) -> bool {
        ["true", "false"].iter().any(|word| self.value.span.of(source).eq_ignore_ascii_case(word))
    }
}

impl Call<'_> {
    pub fn value(&self, position: usize) -> Option<&Value> {
        self.arguments.get(position).map(|argument| &argument.value)
    }
}

impl<'p, 's> Machine<'p, 's> {
    pub(super) fn arguments(&mut self, arguments: &'p [Argument<'s>]) -> Vec<Passed<'s>> {
        let passed = arguments.iter().map(|Argument { name, value }| {
            // Rust's `..base` in a struct.
            let value = match &value.kind {
                Kind::Binary(first, rest) if first.span.is_empty() && rest.len() == 1 => &rest[0].1,
                _ => value,
            };
            let is_reference = matches!(value.kind, Kind::Unary("&", _));
            let Located { value, place } = self.locate(value);
            Passed { name: *name, value, place, is_reference }
        });
        passed.collect()
    }

    /// `place` is where the object lives.
    pub(super) fn call(
        &mut self,
        callee: Callee<'s>,
        place: Place,
        arguments: &'p [Argument<'s>],
        span: Span,
    ) -> Located {
        let qualifier = callee.owner.as_ref().map(|owner| self.name_of(owner));
        let is_own = callee.is_path || matches!(qualifier.as_deref(), Some("this" | "self"));
        let object = callee.owner.filter(|_| !is_own);
        let mut call = Call { name: callee.name, qualifier, object, arguments: self.arguments(arguments), span };
        // In C the object is the first argument.
        let method = call
            .name
            .split_once('_')
            .filter(|name| name.0.starts_with("ID3D12") || name.0.starts_with("IDXGI"))
            .map(|name| name.1);
        if (method.is_some() || call.qualifier.as_ref().is_some_and(|owner| owner.ends_with("lpVtbl")))
            && !call.arguments.is_empty()
        {
            (call.name, call.object) = (method.unwrap_or(call.name), Some(call.arguments.remove(0).value));
        }
        if call.name.starts_with("ResourceBarrier") {
            self.covered.insert(span);
        }
        let name = fold(call.name);
        if let Some(located) = self.plumbing(&name, &call, place) {
            return located;
        }
        if let Some(value) = self.call_defined(&call) {
            return value.into();
        }
        let has_states = call.arguments.iter().any(|argument| argument.value.is_state());
        let data = Api::find(call.name)
            .filter(|api| !(api.is_recorded() && has_states))
            .and_then(|api| self.api(api, &call))
            .or_else(|| self.construct(call.name, call.qualifier.as_deref().unwrap_or_default(), &call.arguments, span))
            .or_else(|| self.wrapper(&call));
        data.map_or_else(|| self.unknown(&name, &call), |data| Value { data, span }).into()
    }

    fn unknown(&mut self, name: &str, call: &Call<'s>) -> Value {
        let holds_barriers = |argument: &Passed<'s>| match argument.value.data {
            Data::List(list) => {
                self.memory.lists[list].items.first().is_some_and(|item| self.draft_of(&item.1).is_some())
            }
            _ => self.draft_of(&argument.value).is_some(),
        };
        let is_harmless = mentions(name, HARMLESS) || name == "sizeof";
        if let Some(position) = call.arguments.iter().position(holds_barriers).filter(|_| !is_harmless) {
            self.resource_barrier(call, position);
        } else if mentions(name, SYNCHRONISING) && !mentions(name, &["barrier", "bundle"]) {
            self.doubt_everything();
        } else if mentions(name, &["transit", "barrier"])
            && !mentions(name, &["flush", "commit", "default", "cd3dx12"])
            && !call.arguments.is_empty()
        {
            self.doubt_arguments(call);
            self.skip("import/unknown-barriers", call.span, self.list_of(call));
        } else if !is_harmless && !["set", "iaset", "rsset", "get"].iter().any(|start| name.starts_with(start)) {
            self.doubt_arguments(call);
        }
        self.returned(call)
    }

    pub(super) fn doubt_arguments(&mut self, call: &Call<'s>) {
        let has_list = self.list_of(call).is_some();
        for value in call.arguments.iter().map(|it| &it.value).chain(call.object.as_ref().filter(|_| has_list)) {
            match value.data {
                Data::Name(_) | Data::Returned(_) | Data::Record(_) => {
                    self.doubt(self.object_name(value), |doubts| &mut doubts.passed)
                }
                _ => {}
            }
        }
        // What is passed by reference may come back changed. C++ does not mark that, but such a variable starts at 0.
        for argument in call.arguments.iter().filter(|it| {
            (it.is_reference && matches!(it.value.data, Data::Int(_) | Data::Mask(_))) || it.value.data == Data::Int(0)
        }) {
            self.memory.write(&argument.place, Value::default());
        }
    }

    pub(super) fn returned(&self, call: &Call<'s>) -> Value {
        let arguments: Vec<Name> = call.arguments.iter().take(4).map(|it| self.name_of(&it.value)).collect();
        let owner = call.object.as_ref().and(call.qualifier.as_deref());
        let name = join_name(
            &[owner.unwrap_or_default(), owner.map_or("", |_| "."), call.name, "(", &arguments.join(","), ")"],
            call.span.end,
        );
        let makes_view =
            ["rtv", "dsv", "rendertargetview", "depthstencilview"].iter().any(|view| fold(call.name).ends_with(view));
        let viewed =
            call.value(0).filter(|resource| makes_view && call.arguments.len() == 1 && resource.name().is_some());
        let view = self
            .memory
            .variables
            .get(&name)
            .map(|held| held.data.clone())
            .or(viewed.map(|resource| Data::View(self.object_name(resource))));
        Value { data: view.unwrap_or(Data::Returned(name)), span: call.span }
    }
}
