//! Decides what a call is: plumbing, a function of the paste, the API, a barrier wrapper, or unknown.

use super::Machine;
use super::memory::{Located, Place, join_name};
use super::value::{Callee, Data, Field, Name, Value};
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
    /// What stands before the name, be it a type, a namespace, an object or nothing.
    pub qualifier: Name,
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
    /// The one that its name stands for.
    pub fn field(&self) -> Option<Field> {
        Field::find(self.name?)
    }
}

impl Call<'_> {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.arguments.iter().map(|argument| &argument.value)
    }

    pub fn value(&self, position: usize) -> Option<&Value> {
        self.arguments.get(position).map(|argument| &argument.value)
    }
}

impl<'p, 's> Machine<'p, 's> {
    pub fn arguments(&mut self, arguments: &'p [Argument<'s>]) -> Vec<Passed<'s>> {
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
    pub fn call(&mut self, callee: Callee<'s>, place: Place, arguments: &'p [Argument<'s>], span: Span) -> Located {
        let qualifier = callee.owner.as_ref().map(|owner| self.name_of(owner)).unwrap_or_default();
        let is_own = callee.is_path || matches!(&*qualifier, "this" | "self");
        let object = callee.owner.filter(|_| !is_own);
        let mut call = Call { name: callee.name, qualifier, object, arguments: self.arguments(arguments), span };
        // In C the object is the first argument.
        let in_c = call.name.split_once('_').filter(|name| name.0.starts_with("ID3D12") || name.0.starts_with("IDXGI"));
        if (in_c.is_some() || call.qualifier.ends_with("lpVtbl")) && !call.arguments.is_empty() {
            call.name = in_c.map_or(call.name, |(_, method)| method);
            call.object = Some(call.arguments.remove(0).value);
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
        let has_states = call.values().any(Value::is_state);
        let data = Api::find(call.name)
            .filter(|api| !(api.is_recorded() && has_states))
            .and_then(|api| self.api(api, &call))
            .or_else(|| self.construct(call.name, &call.qualifier, &call.arguments, span))
            .or_else(|| self.wrapper(&call));
        data.map_or_else(|| self.unknown(&name, &call), |data| data.at(span)).into()
    }

    fn unknown(&mut self, name: &str, call: &Call<'s>) -> Value {
        let holds_barriers = |value: &Value| self.memory.members(value, 1).iter().any(|it| self.draft_of(it).is_some());
        let is_harmless = mentions(name, HARMLESS) || name == "sizeof";
        if let Some(position) = call.values().position(holds_barriers).filter(|_| !is_harmless) {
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

    pub fn doubt_arguments(&mut self, call: &Call<'s>) {
        let has_list = self.list_of(call).is_some();
        for value in call.values().chain(call.object.as_ref().filter(|_| has_list)) {
            if matches!(value.data, Data::Name(_) | Data::Returned(_) | Data::Record(_)) {
                self.doubt(self.object_name(value), |doubts| &mut doubts.passed);
            }
        }
        // What is passed by reference may come back changed. C++ does not mark that, but such a variable starts at 0.
        for Passed { value, place, is_reference, .. } in &call.arguments {
            if (*is_reference && value.is_scalar()) || value.data == Data::Int(0) {
                self.memory.write(place, Value::default());
            }
        }
    }

    pub fn returned(&self, call: &Call<'s>) -> Value {
        const VIEWS: [&str; 4] = ["rtv", "dsv", "rendertargetview", "depthstencilview"];
        let owner = if call.object.is_some() { &call.qualifier } else { "" };
        let dot = if owner.is_empty() { "" } else { "." };
        let arguments = self.names_of(call.values()).join(",");
        let name = join_name(&[owner, dot, call.name, "(", &arguments, ")"], call.span.end);
        let makes_view = || VIEWS.iter().any(|view| fold(call.name).ends_with(view));
        let data = match (self.memory.variables.get(&name), &call.arguments[..]) {
            (Some(held), _) => held.data.clone(),
            (None, [only]) if only.value.name().is_some() && makes_view() => Data::View(self.object_name(&only.value)),
            _ => Data::Returned(name),
        };
        data.at(call.span)
    }
}
