//! Functions that the paste defines. One that is called runs at each call; any other runs once, on its own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{Call, Passed};
use super::control::Flow;
use super::operators::cast;
use super::value::{Data, Name, Value};
use super::{Action, Event, Machine};
use crate::import::code::source::{Declaration, Function, Node, Program};
use crate::import::words::mentions;
use crate::syntax::Span;

/// No call is followed from deeper than this in the tree, which bounds the stack.
const MAX_DEPTH: usize = 96;
const MAX_OVERLOADS: usize = 8;

#[derive(Default)]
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
        Self { by_name, helpers, has_run: vec![false; program.functions.len()], ..Self::default() }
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
    pub fn definition(&mut self, index: usize) {
        if !self.functions.helpers.contains(&index) && !self.functions.has_run[index] && self.depth < MAX_DEPTH {
            self.run_alone(index);
        }
    }

    /// Functions that only call each other.
    pub fn run_forgotten_functions(&mut self) {
        for index in 0..self.definitions.len() {
            if !self.functions.has_run[index] {
                self.run_alone(index);
            }
        }
    }

    fn run_alone(&mut self, index: usize) {
        let function = &self.definitions[index];
        for global in std::mem::take(&mut self.functions.globals) {
            if self.memory.variables.get(&global).is_some_and(Value::is_scalar) {
                self.memory.variables.remove(&global);
            }
        }
        self.doubt_everything();
        let unknown = vec![None; function.parameters.len()];
        self.uncertainly(|machine| drop(machine.enter(index, None, unknown)));
        self.doubt_everything();
    }

    fn enter(&mut self, index: usize, call: Option<&Call<'s>>, arguments: Vec<Option<Value>>) -> Value {
        let function = &self.definitions[index];
        let is_wrapper = arguments.iter().flatten().any(Value::is_state);
        let scope = self.memory.open_scope();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            self.memory.declare(parameter.name.into(), argument);
        }
        self.functions.has_run[index] = true;
        let (span, block) = (function.span, self.memory.block());
        let frame = Frame { function: index, span, call: call.map(|call| call.span), is_wrapper, block, result: None };
        self.functions.frames.push(frame);
        let open_loops = std::mem::take(&mut self.functions.open_loops);
        let last = self.evaluate(&function.body);
        self.functions.open_loops = open_loops;
        self.flow = Flow::Next;
        let mut changed = Vec::new();
        for (parameter, passed) in function.parameters.iter().zip(call.iter().flat_map(|call| &call.arguments)) {
            let now = self.memory.variables.get(parameter.name).cloned().unwrap_or_default();
            let is_reference = || passed.is_reference || parameter.type_span.of(self.source).contains('&');
            if passed.value.is_scalar() && now.data != passed.value.data && is_reference() {
                changed.push((passed, now));
            }
        }
        self.memory.close_scope(scope);
        for (passed, value) in changed {
            self.store(&passed.place, value, passed.value.span);
        }
        self.functions.frames.pop().and_then(|frame| frame.result).unwrap_or(last)
    }

    pub fn leave_function(&mut self, value: &'p Node<'s>) {
        let mut value = self.evaluate(value);
        let block = self.memory.block();
        if let Some(frame) = self.functions.frames.last_mut().filter(|frame| frame.call.is_some()) {
            let is_certain = frame.block == block && frame.result.is_none();
            let rest = Span { start: value.span.end, end: frame.span.end }.of(self.source);
            self.fuel -= rest.len() as i64 / 64;
            if !is_certain {
                value.data = Data::Unknown;
            } else if value.span.is_empty() && rest.contains("Barrier") {
                // A wrapper that returns before its barrier has decided that none is needed.
                value.data = Data::Null;
            }
            frame.result = Some(value);
            self.flow = Flow::Return;
        }
    }

    /// `None` if the call is not to a function of the paste, or if following it showed nothing.
    pub fn call_defined(&mut self, call: &Call<'s>) -> Option<Value> {
        // The paste's own `Transition` is not that of d3dx12.h or of a binding.
        if mentions(&call.qualifier, &["cd3dx12", "resourcebarrier"]) {
            return None;
        }
        let is_free = |index: &&usize| self.functions.frames.iter().all(|frame| frame.function != **index);
        let mut overloads = self.functions.by_name.get(call.name)?.iter().take(MAX_OVERLOADS).filter(is_free);
        let index = *overloads.find(|&&index| accepts(&self.definitions[index], call, self.source))?;
        let function = &self.definitions[index];
        let is_state = |(value, parameter): &(&Value, &Declaration<'s>)| {
            value.is_state() || mentions(parameter.type_span.of(self.source), &["resourcestate"])
        };
        let states = call.values().zip(&function.parameters).filter(is_state).count();
        if call.object.is_some() && states == 0 {
            return None;
        }
        self.functions.called.insert(index);
        // A tracker's body is bookkeeping that only makes sense with state that the paste does not show.
        let has_resource = call.values().any(|it| !it.is_state() && it.int().is_none() && !self.is_list(it));
        if (states == 1 && self.is_tracker(call)) || (call.object.is_some() && !has_resource) {
            self.functions.has_run[index] = true;
            self.covered.insert(function.span);
            // The names of its parameters still tell which state is which.
            let mut named = call.clone();
            for (argument, parameter) in named.arguments.iter_mut().zip(&function.parameters) {
                argument.name = argument.name.or(argument.value.is_state().then_some(parameter.name));
            }
            return self.wrapper(&named).map(|data| data.at(call.span));
        }
        if self.fuel <= 0 || self.depth > MAX_DEPTH {
            self.lose_track("import/too-much", call.span, None);
            return Some(Value::default());
        }
        let parameters = function.parameters.iter().enumerate();
        let arguments = parameters.map(|(position, parameter)| self.argument_for(parameter, position, call)).collect();
        let (first_event, first_draft) = (self.recording.events.len(), self.drafts.len());
        let result = self.enter(index, Some(call), arguments);
        let is_idle = |event: &Event| matches!(event.action, Action::Skipped(..) | Action::Nothing);
        let has_worked = !self.recording.events[first_event..].iter().all(is_idle)
            || self.drafts[first_draft..].iter().any(|draft| self.is_readable(draft))
            || matches!(result.data, Data::Mask(_) | Data::Null);
        if !has_worked && call.values().any(Value::is_state) && !has_equal_states(call) {
            self.recording.events[first_event..].iter_mut().for_each(|event| event.action = Action::Nothing);
            self.drafts[first_draft..].iter_mut().for_each(|draft| draft.is_submitted = true);
            return None;
        }
        Some(match result.data {
            Data::Unknown | Data::Returned(_) | Data::Null => self.returned(call),
            _ => Value { span: call.span, ..result },
        })
    }

    fn argument_for(&mut self, parameter: &'p Declaration<'s>, position: usize, call: &Call<'s>) -> Option<Value> {
        let named = call.arguments.iter().find(|argument| argument.name == Some(parameter.name));
        let value = match named.or(call.arguments.get(position).filter(|argument| argument.name.is_none())) {
            Some(given) => given.value.clone(),
            None => self.evaluate(parameter.value.as_ref()?),
        };
        Some(match (&value.data, value.span) {
            (Data::Unknown, span) => Data::Name(self.name_of(&value)).at(span),
            (_, span) => cast(parameter.type_span.of(self.source), value, span),
        })
    }
}

fn has_equal_states(call: &Call<'_>) -> bool {
    let mut states = call.values().filter(|value| value.is_state()).map(|value| &value.data);
    matches!((states.next(), states.next()), (Some(Data::Mask(a)), Some(Data::Mask(b))) if a.bits == b.bits)
}

fn accepts(function: &Function<'_>, call: &Call<'_>, source: &str) -> bool {
    let (parameters, given) = (&function.parameters, call.arguments.len());
    // A default that only the prototype has leaves the definition with more parameters than the call.
    let has_enough = given >= parameters.iter().filter(|parameter| parameter.value.is_none()).count() || given >= 3;
    // Another class can have a method of the same name.
    let suits = |(parameter, argument): (&Declaration<'_>, &Passed<'_>)| {
        !argument.value.is_state() || argument.name.is_some() || mentions(parameter.type_span.of(source), &["state"])
    };
    given <= parameters.len()
        && has_enough
        && (call.object.is_none() || parameters.iter().zip(&call.arguments).all(suits))
}
