//! The value of an expression, and the place where it lives.

use super::Machine;
use super::calls::Callee;
use super::control::Flow;
use super::memory::{Place, item_name, join_name};
use super::value::{Data, Field, Index, Mask, Name, Record, Value};
use crate::convert::source::{Kind, Node, Step, StepKind};
use crate::convert::words::{is_accessor, mentions};
use crate::d3d12::Family;
use crate::syntax::Span;

pub struct Located {
    pub value: Value,
    pub place: Place,
}

impl From<Value> for Located {
    fn from(value: Value) -> Self {
        Self { value, place: Place::Temporary }
    }
}

impl<'p, 's> Machine<'p, 's> {
    pub(super) fn evaluate(&mut self, node: &'p Node<'s>) -> Value {
        self.locate(node).value
    }

    pub(super) fn locate(&mut self, node: &'p Node<'s>) -> Located {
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
        Value { data, span }.into()
    }

    fn statement(&mut self, node: &'p Node<'s>) {
        match &node.kind {
            Kind::Declare(declarations) => declarations.iter().for_each(|declaration| self.declaration(declaration)),
            Kind::Members(nodes) => nodes.iter().for_each(|node| drop(self.evaluate(node))),
            Kind::Loop(repetition) => self.repetition(repetition, node.span),
            Kind::Return(value) => self.leave_function(value),
            Kind::Break => self.leave_loop(Flow::Break),
            Kind::Continue => self.leave_loop(Flow::Continue),
            &Kind::Function(index) => self.definition(index),
            Kind::Gap => self.doubt_everything(),
            _ => {}
        }
    }

    fn variable(&mut self, path: Name, span: Span) -> Located {
        let value = match self.memory.variables.get(&path) {
            Some(held) => self.as_read(held, span),
            None => Value { data: self.constants.find(&path).unwrap_or_else(|| Data::Name(path.clone())), span },
        };
        Located { value, place: Place::Path(path) }
    }

    /// An argument keeps pointing at the call, where a fix belongs. Anything else points at its use.
    fn as_read(&self, held: &Value, span: Span) -> Value {
        let mut value = Value {
            data: held.data.clone(),
            span: if self.functions.is_argument(held.span) { held.span } else { span },
        };
        // A reference to an item that did not exist when the reference was made.
        if let Data::Name(name) = &held.data
            && let Some((array, index)) = Index::of_item(name)
            && let Some(Data::List(list)) = self.memory.variables.get(array).map(|array| &array.data)
            && let Some(item) = self.memory.lists[*list].get(&index)
            && matches!(item.data, Data::Record(_))
        {
            value.data = item.data.clone();
        }
        value
    }

    fn chain(&mut self, head: &'p Node<'s>, steps: &'p [Step<'s>]) -> Located {
        let mut current = self.locate(head);
        let mut callee =
            Callee { name: if let Kind::Word(word) = head.kind { word } else { "" }, owner: None, is_path: false };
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
                StepKind::Initialise(arguments) => {
                    Value { data: self.initialiser(callee.name, arguments, span), span }.into()
                }
                StepKind::Index(index) => self.item(current.value, index, span),
                &StepKind::Increment(by) => {
                    self.increment(&current, by);
                    current.value.into()
                }
            };
        }
        current
    }

    pub(super) fn member(&mut self, owner: Located, member: &str, span: Span) -> Located {
        let field = Field::find(member);
        let base = match &owner.value.data {
            Data::Mask(_) | Data::Int(_) => return Value { span, ..owner.value }.into(),
            Data::Record(_) | Data::Name(_)
                if Field::is_nesting(member) && member.starts_with(['T', 'U', 'A', 'S', 'P', 'u']) =>
            {
                return owner;
            }
            &Data::Record(record) if let Some(field) = field => {
                let own_name = || Data::Name(join_name(&[&self.memory.records[record].name, ".", member], span.end));
                let value =
                    self.memory.records[record].get(field).cloned().unwrap_or_else(|| Value { data: own_name(), span });
                return Located { value, place: Place::Field(record, field) };
            }
            &Data::List(list) if matches!(member, "Length" | "Count") => {
                return Value { data: self.length(list), span }.into();
            }
            Data::Name(name) if matches!(&**name, "this" | "self" | "Self") => {
                return self.variable(join_name(&[member], 0), span);
            }
            _ => self.name_of(&owner.value),
        };
        let located = self.variable(join_name(&[&base, ".", member], span.end), span);
        // An enum or a class of constants that the paste defines.
        match self.memory.variables.get(member) {
            Some(held) if base.starts_with(char::is_uppercase) && matches!(held.data, Data::Mask(_)) => {
                Value { data: held.data.clone(), span }.into()
            }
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
        match array.data {
            Data::List(list) => {
                let held = self.memory.lists[list].get(&index).filter(|held| held.data != Data::Unknown);
                Located {
                    value: Value { data: held.map_or(Data::Name(name), |held| held.data.clone()), span },
                    place: Place::Item(list, index),
                }
            }
            _ => self.variable(name, span),
        }
    }

    fn unary(&mut self, operator: &str, inner: &'p Node<'s>, span: Span) -> Located {
        let located = self.locate(inner);
        let data = match (operator, located.value.int()) {
            ("&", _) => return located,
            ("++" | "--", _) => self.increment(&located, if operator == "++" { 1 } else { -1 }),
            ("-", Some(number)) => Data::Int(number.wrapping_neg()),
            ("~", Some(number)) => Data::Int(!number),
            ("!", Some(number)) => Data::Int((number == 0).into()),
            _ => Data::Unknown,
        };
        Value { data, span }.into()
    }

    fn increment(&mut self, located: &Located, by: i64) -> Data {
        let span = located.value.span;
        let data = self.binary(&located.value, "+", &Value { data: Data::Int(by), span });
        self.memory.write(&located.place, Value { data: data.clone(), span });
        data
    }

    fn assign(&mut self, target: &'p Node<'s>, operator: &str, source: &'p Node<'s>, span: Span) -> Value {
        if let (Kind::Group(targets), Kind::Group(sources)) = (&target.kind, &source.kind) {
            let values: Vec<Value> = sources.iter().map(|source| self.evaluate(&source.value)).collect();
            for (target, value) in targets.iter().zip(values) {
                let place = self.assignable(&target.value).place;
                self.store(&place, value, span);
            }
            return Value::default();
        }
        let mut value = self.by_value(source);
        let Located { value: mut old, mut place } = self.assignable(target);
        if let Place::Field(record, field) = place
            && self.memory.records[record].is_complete
            && self.memory.records[record].get(field).is_none()
        {
            old.data = Data::Int(0);
        }
        if let Some(operator) = operator.strip_suffix('=').filter(|operator| !operator.is_empty()) {
            value.data = self.binary(&old, operator, &value);
            if operator != "|" && operator != "&" {
                self.memory.write(&place, value.clone());
                return value;
            }
        }
        if let (Data::Record(_), Data::Name(name)) = (&value.data, &old.data) {
            place = self.memory.place_of(name);
        }
        self.store(&place, value.clone(), span);
        value
    }

    /// Like `locate`, but setting a field of something that the paste does not declare makes it a record.
    pub(super) fn assignable(&mut self, target: &'p Node<'s>) -> Located {
        let Kind::Chain(head, steps) = &target.kind else { return self.locate(target) };
        let Some((Step { kind: StepKind::Member { name: member, .. }, .. }, owner)) = steps.split_last() else {
            return self.locate(target);
        };
        let mut owner = self.chain(head, owner);
        match (&owner.value.data, Field::find(member)) {
            (Data::Name(name), Some(_)) if !matches!(&**name, "this" | "self") => {
                let place = self.memory.place_of(name);
                let is_complete = matches!(place, Place::Item(list, _) if self.memory.lists[list].is_declared);
                let record = self.memory.add_record(Record { name: name.clone(), is_complete, ..Record::default() });
                owner.value.data = Data::Record(record);
                self.memory.write(&place, owner.value.clone());
            }
            // The handle moves on to another descriptor.
            (Data::View(_), _) => self.memory.write(&owner.place, Value::default()),
            _ => {}
        }
        self.member(owner, member, target.span)
    }

    pub(super) fn binary(&mut self, left: &Value, operator: &str, right: &Value) -> Data {
        let family = [left, right]
            .into_iter()
            .find_map(|side| if let Data::Mask(mask) = &side.data { Some(mask.family) } else { None });
        if let Some(family) = family {
            let Some((left, right)) = left.mask(family).zip(right.mask(family)) else { return Data::Unknown };
            return match operator {
                "|" | "+" => Data::Mask(left.join(&right)),
                "&" => Data::Mask(Mask { family, bits: left.bits & right.bits, spelling: None }),
                "==" | "!=" => Data::Int(((left.bits == right.bits) == (operator == "==")).into()),
                _ => Data::Unknown,
            };
        }
        match (&left.data, operator, &right.data) {
            (&Data::Int(left), _, &Data::Int(right)) => {
                arithmetic(left, operator, right).map_or(Data::Unknown, Data::Int)
            }
            (Data::Int(0), "&&", _) | (_, "&&", Data::Int(0)) => Data::Int(0),
            (&Data::List(list), "+", &Data::Int(first)) => self.slice(list, first..i64::MAX),
            (Data::Name(name), "+" | "-", &Data::Int(by)) => {
                Data::Name(shifted(name, if operator == "+" { by } else { by.wrapping_neg() }))
            }
            (Data::Name(_) | Data::Returned(_) | Data::Int(_), "+" | "-" | "*" | "/" | "%" | "^", _) => {
                Data::Returned(join_name(&[&self.name_of(left), operator, &self.name_of(right)], right.span.end))
            }
            _ => Data::Unknown,
        }
    }

    /// How the code refers to the value.
    pub(super) fn name_of(&self, value: &Value) -> Name {
        match &value.data {
            Data::Name(name) | Data::Returned(name) | Data::View(name) => return name.clone(),
            Data::Int(number) => return number.to_string().into(),
            &Data::Record(record) if !self.memory.records[record].name.is_empty() => {
                return self.memory.records[record].name.clone();
            }
            &Data::List(list) if !self.memory.lists[list].name.is_empty() => {
                return self.memory.lists[list].name.clone();
            }
            _ => {}
        }
        let text: String =
            value.span.of(self.source).chars().take(200).filter(|letter| !letter.is_whitespace()).collect();
        join_name(&[&text.replace("->", ".").replace("::", ".")], value.span.start)
    }

    /// The name without the members that only unwrap it, so that `tex.Get()` and `tex.resource` are one resource.
    pub(super) fn object_name(&self, value: &Value) -> Name {
        let name = self.name_of(value);
        let mut bare = &*name;
        while let Some((owner, _)) =
            bare.rsplit_once('.').filter(|(_, member)| !member.ends_with([')', ']']) && is_accessor(member))
        {
            bare = owner;
        }
        bare.into()
    }
}

/// A number that is cast to the type of the states is a state.
pub fn cast(type_name: &str, value: Value, span: Span) -> Value {
    match value.mask(Family::States) {
        Some(mask) if mentions(type_name, &["resourcestate"]) => Value { data: Data::Mask(mask), span },
        _ => value,
    }
}

/// `i+1` less 2 is `i-1`.
fn shifted(name: &str, by: i64) -> Name {
    let split = name.rfind(['+', '-']).and_then(|at| Some((&name[..at], name[at..].parse::<i64>().ok()?)));
    let (base, offset) = split.unwrap_or((name, 0));
    match offset.wrapping_add(by) {
        0 => base.into(),
        offset => format!("{base}{offset:+}").into(),
    }
}

fn arithmetic(left: i64, operator: &str, right: i64) -> Option<i64> {
    Some(match operator {
        "+" => left.checked_add(right)?,
        "-" => left.checked_sub(right)?,
        "*" => left.checked_mul(right)?,
        "/" => left.checked_div(right)?,
        "%" => left.checked_rem(right)?,
        "<<" => left.checked_shl(right.try_into().ok()?)?,
        "|" => left | right,
        "&" => left & right,
        "^" => left ^ right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "&&" => (left != 0 && right != 0).into(),
        "||" => (left != 0 || right != 0).into(),
        _ => return None,
    })
}
