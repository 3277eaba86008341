//! What an expression is known to be.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::d3d12::Family;
use crate::import::words::{fold, is_among, last_member, mentions};
use crate::syntax::Span;

/// The text of an expression in one spelling: no spaces, and a dot for `->` and `::`.
pub type Name = Rc<str>;

#[derive(Clone, Debug, Default)]
pub struct Value {
    pub data: Data,
    /// Where it is written, and so what a fix replaces.
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Unknown,
    Null,
    Int(i64),
    Mask(Mask),
    /// Something that the code does not show, known by its name.
    Name(Name),
    /// What a call that the code does not show returns. A variable that takes it gives it its own name.
    Returned(Name),
    /// A descriptor of the resource with this name.
    View(Name),
    Record(usize),
    List(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    pub family: Family,
    pub bits: u64,
    /// The short names as the code has them, so that `PRESENT` does not turn into `COMMON`.
    pub spelling: Option<Name>,
}

impl Data {
    pub fn at(self, span: Span) -> Value {
        Value { data: self, span }
    }
}

impl Value {
    pub fn int(&self) -> Option<i64> {
        if let Data::Int(number) = self.data { Some(number) } else { None }
    }

    pub fn name(&self) -> Option<&Name> {
        if let Data::Name(name) | Data::Returned(name) = &self.data { Some(name) } else { None }
    }

    /// Whether it is known by a name that has one of the words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.name().is_some_and(|name| mentions(name, words))
    }

    /// Like `mentions`, but only after the last dot.
    pub fn member_mentions(&self, words: &[&str]) -> bool {
        self.name().is_some_and(|name| mentions(last_member(name), words))
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.data, Data::Int(_) | Data::Mask(_))
    }

    pub fn is_state(&self) -> bool {
        matches!(&self.data, Data::Mask(mask) if mask.family == Family::States)
    }

    /// A plain number is taken as a value of the family too.
    pub fn mask(&self, family: Family) -> Option<Mask> {
        match &self.data {
            Data::Mask(mask) if mask.family == family => Some(mask.clone()),
            &Data::Int(number) => Some(Mask { family, bits: u32::try_from(number).ok()?.into(), spelling: None }),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null | Data::Int(0))
    }
}

/// The members of barriers, descriptions and copy locations. Nested structs are flattened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Type,
    Flags,
    Resource,
    Subresource,
    Before,
    After,
    AliasBefore,
    AliasAfter,
    Dimension,
    Alignment,
    Width,
    Height,
    Depth,
    Mips,
    Format,
    Samples,
    Layout,
}

impl Field {
    pub fn find(member: &str) -> Option<Self> {
        Some(match fold(member).as_str() {
            "type" | "heaptype" => Self::Type,
            "flags" => Self::Flags,
            "presource" | "resource" | "bufferlocation" => Self::Resource,
            "subresource" | "subresourceindex" => Self::Subresource,
            "statebefore" | "before" | "beforestate" | "oldstate" | "fromstate" | "from" => Self::Before,
            "stateafter" | "after" | "afterstate" | "newstate" | "tostate" | "to" => Self::After,
            "presourcebefore" | "resourcebefore" => Self::AliasBefore,
            "presourceafter" | "resourceafter" => Self::AliasAfter,
            "dimension" => Self::Dimension,
            "alignment" => Self::Alignment,
            "width" | "sizeinbytes" => Self::Width,
            "height" => Self::Height,
            "depthorarraysize" | "arraysize" | "depth" => Self::Depth,
            "miplevels" => Self::Mips,
            "format" => Self::Format,
            "count" | "samplecount" => Self::Samples,
            "layout" => Self::Layout,
            _ => return None,
        })
    }

    /// The structs and unions between a record and its fields.
    pub fn is_nesting(member: &str) -> bool {
        let names = "Transition Transition_mut UAV UAV_mut UnorderedAccessView Aliasing Aliasing_mut Anonymous u unnamed_0 \
            SampleDesc SampleDescription Properties";
        is_among(member, names)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The variable that holds it: an engine's texture can look like a record, and still needs its name.
    pub name: Name,
    pub fields: Vec<(Field, Value)>,
    /// Made in the pasted code, so that a field it was never given is zero.
    pub is_complete: bool,
    /// Its entry in the drafts, if it is a barrier.
    pub draft: Option<usize>,
    /// The array that it is in, and its index there.
    pub home: Option<(usize, i64)>,
}

impl Record {
    pub fn get(&self, field: Field) -> Option<&Value> {
        self.fields.iter().find(|entry| entry.0 == field).map(|entry| &entry.1)
    }

    /// Of a complete record, in which a field that was never set is zero.
    pub fn number(&self, field: Field) -> Option<u64> {
        self.get(field).map_or(Some(0), Value::int)?.try_into().ok()
    }

    pub fn set(&mut self, field: Field, value: Value) {
        self.fields.retain(|entry| entry.0 != field);
        self.fields.push((field, value));
    }
}

/// A place in an array, or among the values of a fence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    Known(i64),
    Symbolic(Name),
}

#[derive(Debug, Default)]
pub struct List {
    pub name: Name,
    /// In the order in which they were first set.
    pub items: Vec<(Index, Value)>,
    positions: FxHashMap<Index, usize>,
    /// Whether it has no items but those we saw, so that its length is known.
    pub is_complete: bool,
    /// Made in the pasted code.
    pub is_declared: bool,
}

impl Index {
    /// Splits `array[index]`.
    pub fn of_item(name: &str) -> Option<(&str, Self)> {
        let (array, index) = name.strip_suffix(']')?.split_once('[')?;
        Some((array, index.parse().map_or_else(|_| Self::Symbolic(index.into()), Self::Known)))
    }
}

impl List {
    pub fn new(name: Name, is_declared: bool) -> Self {
        Self { name, is_complete: is_declared, is_declared, ..Self::default() }
    }

    pub fn get(&self, index: &Index) -> Option<&Value> {
        self.positions.get(index).map(|&position| &self.items[position].1)
    }

    pub fn set(&mut self, index: Index, value: Value) {
        self.is_complete &= matches!(index, Index::Known(_));
        match self.positions.get(&index) {
            Some(&position) => self.items[position].1 = value,
            None => {
                self.positions.insert(index.clone(), self.items.len());
                self.items.push((index, value));
            }
        }
    }
}

#[derive(Default)]
pub struct Callee<'s> {
    pub name: &'s str,
    pub owner: Option<Value>,
    pub is_path: bool,
}
