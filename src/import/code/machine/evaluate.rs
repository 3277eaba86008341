//! The value of an expression, and the place where it lives.

use super::Machine;
use super::control::Flow;
use super::memory::{Located, Place, item_name, join_name};
use super::operators::cast;
use super::value::{Callee, Data, Field, Index, Name, Value};
use crate::import::code::source::{Kind, Node, Step, StepKind};
use crate::import::words::is_accessor;
use crate::syntax::Span;

impl<'p, 's> Machine<'p, 's> {
    pub fn evaluate(&mut self, node: &'p Node<'s>) -> Value {
        self.locate(node).value
    }

    pub fn locate(&mut self, node: &'p Node<'s>) -> Located {
        self.fuel -= 1;
        self.depth += 1;
        let located = self.locate_kind(node);
        self.depth -= 1;
        located
    }

    fn locate_kind(&mut self, node: &'p Node<'s>) -> Located {
        let span = node.span;
        let data = match &node.kind {
            Kind::Word(word) => return self.variable(join_name(&[word], 0), span),
            Kind::Chain(head, steps) => return self.chain(head, steps),
            Kind::Unary(operator, inner) => return self.unary(operator, inner, span),
            Kind::Assign(target, operator, value) => return self.assign(target, operator, value, span).into(),
            Kind::Block(nodes) => return self.block(nodes, span).into(),
            Kind::Branches(arms) => return self.branches(arms, span).into(),
            Kind::Cast(type_name, inner) => {
                let Located { value, place } = self.locate(inner);
                return Located { value: cast(type_name, value, span), place };
            }
            &Kind::Number(number) => Data::Int(number),
            Kind::Group(arguments) => self.initialiser("", arguments, span),
            Kind::Binary(first, rest) => {
                let mut left = self.evaluate(first);
                for (operator, right) in rest {
                    let right = self.evaluate(right);
                    left = Value { data: self.binary(&left, operator, &right), span };
                }
                left.data
            }
            _ => {
                self.statement(node);
                Data::Unknown
            }
        };
        data.at(span).into()
    }

    fn statement(&mut self, node: &'p Node<'s>) {
        match &node.kind {
            Kind::Declare(declarations) => declarations.iter().for_each(|declaration| self.declaration(declaration)),
            Kind::Members(nodes) => nodes.iter().for_each(|node| drop(self.evaluate(node))),
            Kind::Loop(repetition) => self.repetition(repetition, node.span),
            Kind::Return(value) => self.leave_function(value),
            Kind::Break if self.functions.open_loops > 0 => self.flow = Flow::Break,
            Kind::Continue if self.functions.open_loops > 0 => self.flow = Flow::Continue,
            &Kind::Function(index) => self.definition(index),
            Kind::Gap => self.doubt_everything(),
            _ => {}
        }
    }

    fn variable(&mut self, path: Name, span: Span) -> Located {
        let value = match self.memory.variables.get(&path) {
            Some(held) => self.as_read(held, span),
            None => Value { data: self.constant(&path).unwrap_or_else(|| Data::Name(path.clone())), span },
        };
        Located { value, place: Place::Path(path) }
    }

    /// An argument keeps pointing at the call, where a fix belongs. Anything else points at its use.
    fn as_read(&self, held: &Value, span: Span) -> Value {
        let span = if self.functions.is_argument(held.span) { held.span } else { span };
        // A reference to an item that did not exist when the reference was made.
        if let Data::Name(name) = &held.data
            && let Some((array, index)) = Index::of_item(name)
            && let Some(Data::List(list)) = self.memory.variables.get(array).map(|array| &array.data)
            && let Some(item) = self.memory.lists[*list].get(&index)
            && matches!(item.data, Data::Record(_))
        {
            return item.data.clone().at(span);
        }
        held.data.clone().at(span)
    }

    pub fn chain(&mut self, head: &'p Node<'s>, steps: &'p [Step<'s>]) -> Located {
        let mut current = self.locate(head);
        let mut callee = Callee { name: if let Kind::Word(word) = head.kind { word } else { "" }, ..Callee::default() };
        for (position, step) in steps.iter().enumerate() {
            let span = Span { start: head.span.start, end: step.end };
            self.fuel -= 1;
            current = match &step.kind {
                &StepKind::Member { name, is_path } => {
                    let is_called = matches!(steps.get(position + 1), Some(Step { kind: StepKind::Call(_), .. }));
                    callee = Callee { name, owner: Some(current.value.clone()), is_path };
                    if is_called { current } else { self.member(current, name, span) }
                }
                StepKind::Call(arguments) => self.call(std::mem::take(&mut callee), current.place, arguments, span),
                StepKind::Initialise(arguments) => self.initialiser(callee.name, arguments, span).at(span).into(),
                StepKind::Index(index) => self.item(current.value, index, span),
                &StepKind::Increment(by) => {
                    self.increment(&current, by);
                    current.value.into()
                }
            };
        }
        current
    }

    pub fn member(&mut self, owner: Located, member: &str, span: Span) -> Located {
        let base = match &owner.value.data {
            Data::Mask(_) | Data::Int(_) => return Value { span, ..owner.value }.into(),
            Data::Record(_) | Data::Name(_) if Field::is_nesting(member) => return owner,
            &Data::Record(id) if let Some(field) = Field::find(member) => {
                let record = &self.memory.records[id];
                let own_name = || Data::Name(join_name(&[&record.name, ".", member], span.end)).at(span);
                let value = record.get(field).cloned().unwrap_or_else(own_name);
                return Located { value, place: Place::Field(id, field) };
            }
            &Data::List(list) if matches!(member, "Length" | "Count") => return self.length(list).at(span).into(),
            Data::Name(name) if matches!(&**name, "this" | "self" | "Self") => {
                return self.variable(join_name(&[member], 0), span);
            }
            _ => self.name_of(&owner.value),
        };
        let located = self.variable(join_name(&[&base, ".", member], span.end), span);
        // An enum or a class of constants that the paste defines.
        match self.memory.variables.get(member).map(|held| &held.data) {
            Some(mask @ Data::Mask(_)) if base.starts_with(char::is_uppercase) => mask.clone().at(span).into(),
            _ => located,
        }
    }

    fn item(&mut self, array: Value, index: &'p Node<'s>, span: Span) -> Located {
        if let Data::List(list) = array.data
            && let Some(range) = self.range(index)
        {
            return Value { data: self.slice(list, range), span }.into();
        }
        let index = self.evaluate(index);
        let index = index.int().map_or_else(|| Index::Symbolic(self.name_of(&index)), Index::Known);
        let name = item_name(&self.name_of(&array), &index);
        let Data::List(list) = array.data else { return self.variable(name, span) };
        let held = self.memory.lists[list].get(&index).filter(|held| held.data != Data::Unknown);
        let value = held.map_or(Data::Name(name), |held| held.data.clone()).at(span);
        Located { value, place: Place::Item(list, index) }
    }

    /// How the code refers to the value.
    pub fn name_of(&self, value: &Value) -> Name {
        let variable = match &value.data {
            Data::Name(name) | Data::Returned(name) | Data::View(name) => return name.clone(),
            Data::Int(number) => return number.to_string().into(),
            &Data::Record(record) => Some(&self.memory.records[record].name),
            &Data::List(list) => Some(&self.memory.lists[list].name),
            _ => None,
        };
        if let Some(name) = variable.filter(|name| !name.is_empty()) {
            return name.clone();
        }
        let text: String = value.span.of(self.source).chars().take(200).filter(|it| !it.is_whitespace()).collect();
        join_name(&[&text.replace("->", ".").replace("::", ".")], value.span.start)
    }

    /// Of the first few, which is enough to tell two calls apart.
    pub fn names_of<'v>(&self, values: impl Iterator<Item = &'v Value>) -> Vec<Name> {
        values.take(4).map(|value| self.name_of(value)).collect()
    }

    /// The name without the members that only unwrap it, so that `tex.Get()` and `tex.resource` are one resource.
    pub fn object_name(&self, value: &Value) -> Name {
        let name = self.name_of(value);
        let mut bare = &*name;
        let unwraps = |member: &str| !member.ends_with([')', ']']) && is_accessor(member);
        while let Some((owner, _)) = bare.rsplit_once('.').filter(|split| unwraps(split.1)) {
            bare = owner;
        }
        if bare.is_empty() { "unnamed".into() } else { bare.into() }
    }
}
