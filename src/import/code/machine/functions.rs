//! Functions that the paste defines. One that is called runs at each call; any other runs once, on its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Call, Passed};
use super::control::Flow;
use super::value::{Data, Name, Value};
use super::{Action, Machine};
use crate::d3d12::Family;
use crate::import::code::source::{Function, Node, Parameter, Program};
use crate::import::words::mentions;
use crate::syntax::Span;

/// No call is followed from deeper than this in the tree, which bounds the stack.
const MAX_DEPTH: usize = 96;
const MAX_OVERLOADS: usize = 8;

pub struct Functions<'s> {
    by_name: FxHashMap<&'s str, Vec<usize>>,
    /// Those that an earlier run saw called.
    helpers: FxHashSet<usize>,
    pub called: FxHashSet<usize>,
    has_run: Vec<bool>,
    frames: Vec<Frame>,
    /// Variables outside any function, which may hold anything by the time one runs.
    pub globals: Vec<Name>,
    pub open_loops: usize,
    /// Lists below this index are older than the innermost loop whose turns are not known.
    pub lists_before_loop: usize,
}

struct Frame {
    function: usize,
    span: Span,
    /// `None` for a function that runs on its own.
    call: Option<Span>,
    /// It was given a state, so the call is where its barriers are decided.
    is_wrapper: bool,
    /// The block in which it started.
    block: usize,
    result: Option<Value>,
}

impl<'s> Functions<'s> {
    pub fn new(program: &Program<'s>, helpers: FxHashSet<usize>) -> Self {
        let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, function) in program.functions.iter().enumerate() {
            by_name.entry(function.name).or_default().push(index);
        }
        let has_run = vec![false; program.functions.len()];
        let (called, frames, globals) = Default::default();
        Self { by_name, helpers, called, has_run, frames, globals, open_loops: 0, lists_before_loop: 0 }
    }

    /// The place to show for something that happens at `span`.
    pub fn blame(&self, span: Span) -> Span {
        self.frames.iter().find(|frame| frame.is_wrapper).and_then(|frame| frame.call).unwrap_or(span)
    }

    pub fn is_argument(&self, written: Span) -> bool {
        self.frames.last().is_some_and(|frame| frame.call.is_some() && !frame.span.contains(written))
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn is_in_call(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.call.is_some())
    }

    pub fn is_outside(&self) -> bool {
        self.frames.is_empty()
    }
}

impl<'p, 's> Machine<'p, 's> {
    pub(super) fn definition(&mut self, index: usize) {
        if !self.functions.helpers.contains(&index) && !self.functions.has_run[index] && self.depth < MAX_DEPTH {
            self.run_alone(index);
        }
    }

    /// Functions that only call each other.
    pub(super) fn run_forgotten_functions(&mut self) {
        for index in 0..self.program.functions.len() {
            if !self.functions.has_run[index] {
                self.run_alone(index);
            }
        }
    }

    fn run_alone(&mut self, index: usize) {
        let function = &self.program.functions[index];
        for global in std::mem::take(&mut self.functions.globals) {
            if self.memory.variables.get(&global).is_some_and(|held| matches!(held.data, Data::Int(_) | Data::Mask(_)))
            {
                self.memory.variables.remove(&global);
            }
        }
        self.doubt_everything();
        let unknown = function.parameters.iter().map(|_| None).collect();
        self.uncertainly(|machine| drop(machine.enter(index, None, unknown)));
        self.doubt_everything();
    }

    fn enter(&mut self, index: usize, call: Option<&Call<'s>>, arguments: Vec<Option<Value>>) -> Value {
        let function = &self.program.functions[index];
        let is_wrapper = arguments.iter().flatten().any(Value::is_state);
        let scope = self.memory.open_scope();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.memory.declare(parameter.name.into(), argument);
        }
        self.functions.has_run[index] = true;
        let block = self.memory.block();
        self.functions.frames.push(Frame {
            function: index,
            span: function.span,
            call: call.map(|call| call.span),
            is_wrapper,
            block,
            result: None,
        });
        let open_loops = std::mem::take(&mut self.functions.open_loops);
        let last = self.evaluate(&function.body);
        self.functions.open_loops = open_loops;
        self.flow = Flow::Next;
        let is_scalar = |argument: &Passed<'s>| matches!(argument.value.data, Data::Int(_) | Data::Mask(_));
        let passed = function.parameters.iter().zip(call.into_iter().flat_map(|call| &call.arguments));
        let by_reference = passed.filter(|(parameter, it)| {
            is_scalar(it) && (it.is_reference || parameter.span.of(self.source).contains('&'))
        });
        let changed: Vec<_> =
            by_reference.map(|(parameter, it)| (it, self.memory.variables.get(parameter.name).cloned())).collect();
        self.memory.close_scope(scope);
        for (argument, value) in
            changed.into_iter().filter(|(it, value)| value.as_ref().is_none_or(|value| value.data != it.value.data))
        {
            self.store(&argument.place, value.unwrap_or_default(), argument.value.span);
        }
        self.functions.frames.pop().and_then(|frame| frame.result).unwrap_or(last)
    }

    pub(super) fn leave_function(&mut self, value: &'p Node<'s>) {
        let value = self.evaluate(value);
        let block = self.memory.block();
        if let Some(frame) = self.functions.frames.last_mut().filter(|frame| frame.call.is_some()) {
            let is_certain = frame.block == block && frame.result.is_none();
            let rest = Span { start: value.span.end, end: frame.span.end }.of(self.source);
            self.fuel -= rest.len() as i64 / 64;
            // A wrapper that returns before its barrier has decided that none is needed.
            let value = if is_certain && value.span.is_empty() && rest.contains("Barrier") {
                Value { data: Data::Null, ..value }
            } else {
                value
            };
            frame.result = Some(if is_certain { value } else { Value { data: Data::Unknown, ..value } });
            self.flow = Flow::Return;
        }
    }

    /// `None` if the call is not to a function of the paste, or if following it showed nothing.
    pub(super) fn call_defined(&mut self, call: &Call<'s>) -> Option<Value> {
        // The paste's own `Transition` is not that of d3dx12.h or of a binding.
        if call.qualifier.as_deref().is_some_and(|owner| mentions(owner, &["cd3dx12", "resourcebarrier"])) {
            return None;
        }
        let is_free = |index: &&usize| self.functions.frames.iter().all(|frame| frame.function != **index);
        let overloads = self.functions.by_name.get(call.name)?.iter().take(MAX_OVERLOADS).filter(is_free);
        let index =
            *overloads.into_iter().find(|&&index| accepts(&self.program.functions[index], call, self.source))?;
        let function = &self.program.functions[index];
        let is_state = |position: usize| {
            function.parameters.get(position).is_some_and(|it| mentions(it.span.of(self.source), &["resourcestate"]))
        };
        let states = call
            .arguments
            .iter()
            .enumerate()
            .filter(|(position, it)| it.value.is_state() || is_state(*position))
            .count();
        if call.object.is_some() && states == 0 {
            return None;
        }
        self.functions.called.insert(index);
        // A tracker's body is bookkeeping that only makes sense with state that the paste does not show.
        let has_resource = call
            .arguments
            .iter()
            .any(|it| !it.value.is_state() && it.value.int().is_none() && !self.is_list(&it.value));
        if (states == 1 && self.is_tracker(call)) || (call.object.is_some() && !has_resource) {
            self.functions.has_run[index] = true;
            self.covered.insert(function.span);
            // The names of its parameters still tell which state is which.
            let name = |(argument, parameter): (&Passed<'s>, &Parameter<'s>)| Passed {
                name: argument.name.or(argument.value.is_state().then_some(parameter.name)),
                ..argument.clone()
            };
            let named =
                Call { arguments: call.arguments.iter().zip(&function.parameters).map(name).collect(), ..call.clone() };
            return self.wrapper(&named).map(|data| Value { data, span: call.span });
        }
        if self.fuel <= 0 || self.depth > MAX_DEPTH {
            self.skip("import/too-much", call.span, None);
            self.doubt_everything();
            return Some(Value::default());
        }
        let mut arguments = Vec::new();
        for (position, parameter) in function.parameters.iter().enumerate() {
            let named = call.arguments.iter().find(|argument| argument.name == Some(parameter.name));
            let given = named
                .or(call.arguments.get(position).filter(|argument| argument.name.is_none()))
                .map(|it| it.value.clone());
            let mut value = given.or_else(|| parameter.default.as_ref().map(|default| self.evaluate(default)));
            if let Some(value) = value.as_mut().filter(|_| mentions(parameter.span.of(self.source), &["resourcestate"]))
            {
                value.data = value.mask(Family::States).map_or(value.data.clone(), Data::Mask);
            }
            arguments.push(value.map(|value| {
                if value.data == Data::Unknown {
                    Value { data: Data::Name(self.name_of(&value)), ..value }
                } else {
                    value
                }
            }));
        }
        let (first_event, first_draft) = (self.recording.events.len(), self.drafts.len());
        let result = self.enter(index, Some(call), arguments);
        let events = &mut self.recording.events[first_event..];
        let is_skip = |action: &Action| matches!(action, Action::Skipped(..));
        let has_worked = events.iter().any(|event| !is_skip(&event.action) && !matches!(event.action, Action::Nothing));
        let has_draft = self.drafts[first_draft..].iter().any(|draft| self.is_readable(draft));
        if call.arguments.iter().any(|argument| argument.value.is_state())
            && !has_worked
            && !has_draft
            && !matches!(result.data, Data::Mask(_) | Data::Null)
            && !self.has_equal_states(call)
        {
            self.recording.events[first_event..].iter_mut().for_each(|event| event.action = Action::Nothing);
            self.drafts[first_draft..].iter_mut().for_each(|draft| draft.is_submitted = true);
            return None;
        }
        Some(match result.data {
            Data::Unknown | Data::Returned(_) | Data::Null => self.returned(call),
            _ => Value { span: call.span, ..result },
        })
    }
}

fn accepts(function: &Function<'_>, call: &Call<'_>, source: &str) -> bool {
    let (parameters, given) = (&function.parameters, call.arguments.len());
    // A default that only the prototype has leaves the definition with more parameters than the call.
    let has_enough = given >= parameters.iter().filter(|parameter| parameter.default.is_none()).count() || given >= 3;
    // Another class can have a method of the same name.
    let suits = |(parameter, argument): (&Parameter<'_>, &Passed<'_>)| {
        !argument.value.is_state() || argument.name.is_some() || mentions(parameter.span.of(source), &["state"])
    };
    given <= parameters.len()
        && has_enough
        && (call.object.is_none() || parameters.iter().zip(&call.arguments).all(suits))
}
