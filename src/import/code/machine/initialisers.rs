//! Declarations, and the structs and arrays that braces make.

use std::ops::Range;

use super::Machine;
use super::calls::Passed;
use super::memory::{Located, Place};
use super::operators::cast;
use super::value::{Data, Field, Index, List, Name, Value};
use crate::import::code::source::{Argument, Declaration, Kind, Node};
use crate::import::words::mentions;
use crate::syntax::Span;

const STRUCTS: &[&str] = &["barrier", "desc", "properties", "location", "bufferview"];
const CONTAINERS: &[&str] = &["vector<", "array<", "Array<", "List<", "Span<", "Vec<", "Vector<", "["];

impl<'p, 's> Machine<'p, 's> {
    pub fn declaration(&mut self, declaration: &'p Declaration<'s>) {
        let (name, span): (Name, _) = (declaration.name.into(), declaration.span);
        let type_text = declaration.type_span.of(self.source);
        let written = declaration.value.as_ref().map_or("", |value| value.span.of(self.source));
        let written = &written[..written.floor_char_boundary(80)];
        let mut value = match &declaration.value {
            Some(value) if declaration.is_reference => self.evaluate(value),
            Some(value) => self.by_value(value),
            None => Data::Unknown.at(span),
        };
        let is_made = declaration.value.is_none()
            || ["new", "stackalloc", "Vec::"].iter().any(|maker| written.starts_with(maker));
        let is_array = declaration.is_array
            || (CONTAINERS.iter().any(|mark| type_text.contains(mark)) && !type_text.contains('&'))
            || (is_made && (written.ends_with(']') || written.contains("List<") || written.starts_with("Vec::")));
        // `Type name{value}`
        if let Data::List(list) = value.data
            && let [(_, only)] = &self.memory.lists[list].items[..]
            && !is_array
            && written.starts_with('{')
        {
            value = only.clone();
        }
        let is_blank = ["default", "default()", "zeroed()", "zeroed() }"].iter().any(|blank| written.ends_with(blank));
        let is_empty = match value.data {
            Data::List(list) => self.memory.lists[list].items.is_empty(),
            Data::Record(record) => self.memory.records[record].fields.is_empty(),
            Data::Unknown | Data::Name(_) | Data::Returned(_) => is_made || is_blank,
            _ => false,
        };
        if is_empty && is_array {
            value.data = Data::List(self.memory.add_list(List::new(name.clone(), true)));
        } else if is_empty && !declaration.is_reference && (mentions(type_text, STRUCTS) || mentions(written, STRUCTS))
        {
            value.data = Data::Record(self.memory.add_blank_record());
        } else {
            value = cast(type_text, value.clone(), value.span);
        }
        if self.functions.is_outside() && !declaration.is_constant {
            self.functions.globals.push(name.clone());
        }
        let value = self.adopt(&name, value);
        self.memory.declare(name, Some(value).filter(|value| value.data != Data::Unknown));
    }

    /// A struct that lives in a variable is copied.
    pub fn by_value(&mut self, node: &'p Node<'s>) -> Value {
        let Located { mut value, place } = self.locate(node);
        let is_copied = matches!(place, Place::Path(_) | Place::Item(..)) && !matches!(node.kind, Kind::Unary("&", _));
        if is_copied && let Data::Record(record) = value.data {
            value.data = Data::Record(self.copy_record(record, false));
        }
        value
    }

    pub fn initialiser(&mut self, type_name: &str, arguments: &'p [Argument<'s>], span: Span) -> Data {
        let members = self.arguments(arguments);
        if members.iter().any(|member| member.name.is_some()) {
            return self.designated(members, span);
        }
        if let Some(data) = self.positional(type_name, &members, span) {
            return data;
        }
        // The doubled braces of `std::array`.
        if let [Passed { value: Value { data: list @ Data::List(_), .. }, place: Place::Temporary, .. }] = &members[..]
        {
            return list.clone();
        }
        let list = self.memory.add_list(List::new(Name::default(), true));
        for member in members {
            self.push(list, member.value);
        }
        Data::List(list)
    }

    fn designated(&mut self, members: Vec<Passed<'s>>, span: Span) -> Data {
        let record = self.memory.add_blank_record();
        for Passed { name, value, .. } in members {
            match (name.and_then(Field::find), name, &value.data) {
                (Some(field), ..) => self.store(&Place::Field(record, field), value, span),
                (_, Some(name), _) if Field::is_nesting(name) => self.set_nested(record, name, &value, span),
                // Rust's `..base` gives only what is still missing.
                (_, None, &Data::Record(base)) => {
                    for (field, value) in self.memory.records[base].fields.clone() {
                        if self.memory.records[record].get(field).is_none() {
                            self.store(&Place::Field(record, field), value, span);
                        }
                    }
                }
                _ => {}
            }
        }
        Data::Record(record)
    }

    /// Moves the members of the inner struct called `name` into the outer one.
    pub fn set_nested(&mut self, outer: usize, name: &str, inner: &Value, span: Span) {
        use Field::*;
        let in_order: &[Field] = match name.get(..2) {
            Some("Tr") => &[Resource, Subresource, Before, After],
            Some("UA" | "Un") => &[Resource],
            Some("Al") => &[AliasBefore, AliasAfter],
            Some("Sa") => &[Samples],
            Some("Pr") => &[Type],
            _ => &[Before, After],
        };
        let members: Vec<(Field, Value)> = match inner.data {
            Data::Record(inner) => {
                if let Some(draft) = self.memory.records[inner].draft {
                    self.drafts[draft].is_submitted = true;
                }
                self.memory.records[inner].fields.clone()
            }
            Data::List(list) => in_order.iter().copied().zip(self.items(list).into_iter().map(|item| item.1)).collect(),
            _ => in_order.iter().map(|&field| (field, Data::Unknown.at(inner.span))).collect(),
        };
        for (field, value) in members {
            self.store(&Place::Field(outer, field), value, span);
        }
    }

    /// The structs of the API whose members are given in order, known by their first member.
    fn positional(&mut self, type_name: &str, members: &[Passed<'s>], span: Span) -> Option<Data> {
        use Field::*;
        let first = &members.first()?.value;
        let fields: &[Field] = if first.mentions(&["barriertypealias"]) {
            &[Type, Flags, AliasBefore, AliasAfter]
        } else if first.mentions(&["barriertype"]) {
            &[Type, Flags, Resource, Subresource, Before, After]
        } else if first.mentions(&["resourcedimension"]) {
            &[Dimension, Alignment, Width, Height, Depth, Mips, Format, Samples, Layout, Flags]
        } else if first.mentions(&["heaptype", "commandlisttype"]) {
            &[Type]
        } else if members.get(1).is_some_and(|second| second.value.mentions(&["copytype"])) {
            &[Resource, Type, Subresource]
        } else {
            return self.construct(type_name, "", members, span).or_else(|| self.transition_in_braces(members, span));
        };
        let record = self.memory.add_blank_record();
        let mut values: Vec<Value> = members.iter().rev().map(|member| member.value.clone()).collect();
        for &field in fields {
            let mut value = values.pop();
            while let Some(Data::List(list)) = value.as_ref().map(|value| &value.data) {
                let items = self.items(*list).into_iter().map(|item| item.1);
                values.extend(items.take(if field == Samples { 1 } else { fields.len() }).rev());
                value = values.pop().filter(|_| self.fuel > 0);
            }
            let Some(value) = value else { break };
            if self.memory.record_of(&value).is_some_and(|inner| inner.name.is_empty()) {
                self.set_nested(record, "", &value, span);
            } else {
                self.store(&Place::Field(record, field), value, span);
            }
        }
        Some(Data::Record(record))
    }

    pub fn push(&mut self, list: usize, mut value: Value) {
        if let Data::Record(record) = value.data {
            value.data = Data::Record(self.copy_record(record, true));
        }
        let position = Index::Known(self.memory.lists[list].items.len() as i64);
        self.memory.lists[list].is_complete &= list >= self.functions.lists_before_loop;
        self.memory.write(&Place::Item(list, position), value);
    }

    pub fn length(&self, list: usize) -> Data {
        let list = &self.memory.lists[list];
        if list.is_complete && !list.items.is_empty() { Data::Int(list.items.len() as i64) } else { Data::Unknown }
    }

    /// Shares its items with the whole.
    pub fn slice(&mut self, list: usize, range: Range<i64>) -> Data {
        if self.fuel <= 0 {
            return Data::Unknown;
        }
        let mut part = List::new(Name::default(), self.memory.lists[list].is_complete);
        for (index, value) in self.items(list) {
            match index {
                Index::Known(position) if !range.contains(&position) => {}
                Index::Known(position) => part.set(Index::Known(position.wrapping_sub(range.start)), value),
                symbolic => part.set(symbolic, value),
            }
        }
        Data::List(self.memory.add_list(part))
    }
}
