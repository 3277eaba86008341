//! Assignments and operators.

use super::Machine;
use super::memory::{Located, Place, join_name};
use super::value::{Data, Field, Mask, Name, Record, Value};
use crate::d3d12::Family;
use crate::import::code::source::{Kind, Node, Step, StepKind};
use crate::import::words::mentions;
use crate::syntax::Span;

impl<'p, 's> Machine<'p, 's> {
    pub fn unary(&mut self, operator: &str, inner: &'p Node<'s>, span: Span) -> Located {
        let located = self.locate(inner);
        let data = match (operator, located.value.int()) {
            ("&", _) => return located,
            ("++" | "--", _) => self.increment(&located, if operator == "++" { 1 } else { -1 }),
            ("-", Some(number)) => Data::Int(number.wrapping_neg()),
            ("~" | "!", _) if let Data::Mask(mask) = &located.value.data => {
                Data::Mask(Mask { bits: mask.bits ^ u64::from(u32::MAX), spelling: None, ..*mask })
            }
            ("~", Some(number)) => Data::Int(!number),
            ("!", _) if located.value.data == Data::Null => Data::Int(1),
            ("!", Some(number)) => Data::Int((number == 0).into()),
            _ => Data::Unknown,
        };
        data.at(span).into()
    }

    pub fn increment(&mut self, located: &Located, by: i64) -> Data {
        let span = located.value.span;
        let data = self.binary(&located.value, "+", &Data::Int(by).at(span));
        self.memory.write(&located.place, Value { data: data.clone(), span });
        data
    }

    pub fn assign(&mut self, target: &'p Node<'s>, operator: &str, source: &'p Node<'s>, span: Span) -> Value {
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
        if let (&Data::Record(record), Some(nested)) = (&old.data, nested_member(target)) {
            self.set_nested(record, nested, &value, span);
            return value;
        }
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
    pub fn assignable(&mut self, target: &'p Node<'s>) -> Located {
        let Kind::Chain(head, steps) = &target.kind else { return self.locate(target) };
        let Some((Step { kind: StepKind::Member { name: member, .. }, .. }, owner)) = steps.split_last() else {
            return self.locate(target);
        };
        let mut owner = self.chain(head, owner);
        match (&owner.value.data, Field::find(member).is_some() || Field::is_nesting(member)) {
            (Data::Name(name), true) if !matches!(&**name, "this" | "self") => {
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

    pub fn binary(&mut self, left: &Value, operator: &str, right: &Value) -> Data {
        let compared = |are_equal: bool| Data::Int((are_equal == (operator == "==")).into());
        let is_constant = |name: &str| name.starts_with("D3D12_");
        if let (Data::Mask(mask), _) | (_, Data::Mask(mask)) = (&left.data, &right.data) {
            let family = mask.family;
            let Some((left, right)) = left.mask(family).zip(right.mask(family)) else { return Data::Unknown };
            return match operator {
                "|" | "+" => Data::Mask(left.join(&right)),
                "&" => Data::Mask(Mask { family, bits: left.bits & right.bits, spelling: None }),
                "==" | "!=" => compared(left.bits == right.bits),
                _ => Data::Unknown,
            };
        }
        match (&left.data, operator, &right.data) {
            (&Data::Int(a), _, &Data::Int(b)) => arithmetic(a, operator, b).map_or(Data::Unknown, Data::Int),
            (Data::Null, "==" | "!=", Data::Null) => compared(true),
            (Data::Name(a), "==" | "!=", Data::Name(b)) if is_constant(a) && is_constant(b) => compared(a == b),
            (Data::Int(0), "&&", _) | (_, "&&", Data::Int(0)) => Data::Int(0),
            (&Data::List(list), "+", &Data::Int(first)) => self.slice(list, first..i64::MAX),
            (Data::Name(name), "+", &Data::Int(by)) => Data::Name(shifted(name, by)),
            (Data::Name(name), "-", &Data::Int(by)) => Data::Name(shifted(name, by.wrapping_neg())),
            (Data::Name(_) | Data::Returned(_) | Data::Int(_), "+" | "-" | "*" | "/" | "%" | "^", _) => {
                Data::Returned(join_name(&[&self.name_of(left), operator, &self.name_of(right)], right.span.end))
            }
            _ => Data::Unknown,
        }
    }
}

/// The inner struct that is assigned to as a whole, as in `barrier.Transition = ..`.
fn nested_member<'s>(target: &Node<'s>) -> Option<&'s str> {
    let Kind::Chain(_, steps) = &target.kind else { return None };
    let last = steps.iter().rfind(|step| !matches!(step.kind, StepKind::Call(_)))?;
    if let StepKind::Member { name, .. } = last.kind { Some(name).filter(|name| Field::is_nesting(name)) } else { None }
}

/// A number that is cast to the type of the states is a state.
pub fn cast(type_name: &str, value: Value, span: Span) -> Value {
    match value.mask(Family::States) {
        Some(mask) if mentions(type_name, &["resourcestate"]) => Data::Mask(mask).at(span),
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
