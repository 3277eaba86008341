//! Resources, subresources, numbers and constants as C++ expressions.

use super::Exporter;
use crate::d3d12::{Family, Shape, SubresourceBox, Surface, Target, Usage};
use crate::scenario::{Expr, Operand, Selection, Selector, Variables};

/// A range of more subresources than this becomes a loop.
pub const MAX_LISTED: u32 = 16;

pub struct Variable {
    pub name: String,
    /// Known while its loop is unrolled.
    pub value: Option<i64>,
}

#[derive(Clone, PartialEq)]
pub enum Number {
    Known(i64),
    Computed(String),
}

pub enum Subresources {
    All,
    Index(Number),
    /// The first and last mip, slice and plane.
    Box([(Number, Number); 3]),
}

/// The `for` lines to put around a use of `indices`.
pub struct Indices {
    pub loops: Vec<String>,
    pub indices: Vec<String>,
}

impl std::fmt::Display for Number {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Known(number) => number.fmt(formatter),
            Self::Computed(text) => text.fmt(formatter),
        }
    }
}

impl Number {
    /// One of `+-*/%`, worked out here if that is possible.
    pub fn apply(&self, operator: char, other: &Self) -> Self {
        use Number::{Computed, Known};
        match (self, operator, other) {
            (&Known(left), _, &Known(right)) => Known(match operator {
                '+' => left.saturating_add(right),
                '-' => left.saturating_sub(right),
                '*' => left.saturating_mul(right),
                '/' => left.checked_div(right).unwrap_or(0),
                _ => left.checked_rem(right).unwrap_or(0),
            }),
            (_, '+' | '-', Known(0)) | (_, '*' | '/', Known(1)) => self.clone(),
            (Known(0), '+', _) | (Known(1), '*', _) => other.clone(),
            (Known(0), '*' | '/' | '%', _) | (_, '%', Known(1)) => Known(0),
            (_, '-', _) if self == other => Known(0),
            _ => {
                let [left, right] = [self, other].map(|side| match side.to_string() {
                    text if text.contains([' ', '-']) => format!("({text})"),
                    text => text,
                });
                Computed(format!("{left} {operator} {right}"))
            }
        }
    }

    pub fn least(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Known(left), Self::Known(right)) => Self::Known(*left.min(right)),
            _ if self == other => self.clone(),
            _ => Self::Computed(format!("Least({self}, {other})")),
        }
    }
}

impl Subresources {
    pub fn of(SubresourceBox { first, last }: SubresourceBox) -> Self {
        let axes = [(first.mip, last.mip), (first.slice, last.slice), (first.plane, last.plane)];
        Self::Box(axes.map(|(first, last)| (Number::Known(first.into()), Number::Known(last.into()))))
    }

    /// For calls that take one subresource at a time. `All` has to be spelt out for those too.
    pub fn indices(&self, shape: Shape) -> Indices {
        let axes = match self {
            Self::All => return Self::of(shape.whole()).indices(shape),
            Self::Index(index) => return Indices { loops: Vec::new(), indices: vec![index.to_string()] },
            Self::Box(axes) => axes,
        };
        let known = |axis: &(Number, Number)| match *axis {
            (Number::Known(first), Number::Known(last)) => {
                Some(u32::try_from(first).ok()?..=u32::try_from(last).ok().filter(|&last| last < 4096)?)
            }
            _ => None,
        };
        if let [Some(mips), Some(slices), Some(planes)] = axes.each_ref().map(known)
            && [&mips, &slices, &planes].iter().map(|range| (*range).clone().count() as u64).product::<u64>()
                <= MAX_LISTED.into()
        {
            let rows = planes.flat_map(|plane| slices.clone().map(move |slice| slice + plane * shape.slices));
            let indices = rows.flat_map(|row| mips.clone().map(move |mip| (mip + row * shape.mips).to_string()));
            return Indices { loops: Vec::new(), indices: indices.collect() };
        }
        let mut loops = Vec::new();
        let [mip, slice, plane] = [0, 1, 2].map(|axis| {
            let (name, (first, last)) = (Selection::AXES[axis], &axes[axis]);
            if first == last {
                return first.to_string();
            }
            loops.insert(0, format!("for (int {name} = {first}; {name} <= {last}; ++{name})"));
            name.into()
        });
        let index = if slice == "0" && plane == "0" {
            mip
        } else {
            format!("D3D12CalcSubresource({mip}, {slice}, {plane}, {}, {})", shape.mips, shape.slices)
        };
        Indices { loops, indices: vec![index] }
    }
}

impl Exporter<'_> {
    pub(super) fn number(&self, expr: Expr) -> Number {
        let expressions = &self.scenario.expressions;
        if expressions.depends_on(expr, &|depth| self.loops[depth].value.is_none()) {
            let variable = |depth: usize| {
                self.loops[depth].value.map_or_else(|| self.loops[depth].name.clone(), |value| format!("({value})"))
            };
            return Number::Computed(expressions.spell(expr, &variable));
        }
        let variables: Variables =
            std::array::from_fn(|depth| self.loops.get(depth).and_then(|variable| variable.value).unwrap_or(0));
        Number::Known(expressions.value(expr, &variables))
    }

    /// How many resources an operand names: without `@`, the name of a `count=` means all of them.
    pub(super) fn member_count(&self, operand: &Operand) -> u32 {
        let declaration = &self.scenario[operand.declaration];
        if self.scenario.instance_of(operand).is_some() || declaration.is_swapchain() { 1 } else { declaration.count }
    }

    /// Calls `write` for each resource that the operands name, with `resource` naming that one.
    pub(super) fn for_each_member<'o>(
        &mut self,
        operands: &'o [Operand],
        write: &mut dyn FnMut(&mut Self, &'o Operand),
    ) {
        for operand in operands {
            for member in 0..self.member_count(operand) {
                self.member = member;
                write(self, operand);
            }
        }
        self.member = 0;
    }

    pub(super) fn resource(&self, operand: &Operand) -> String {
        let (declaration, name) =
            (&self.scenario[operand.declaration], &self.names.declarations[operand.declaration.index()]);
        match self.scenario.instance_of(operand) {
            None if declaration.is_swapchain() && declaration.count > 1 => format!("{name}[{name}Index]"),
            instance => self.element(name, declaration.count, instance),
        }
    }

    pub(super) fn address(&self, buffer: &Operand) -> String {
        format!("{}->GetGPUVirtualAddress()", self.resource(buffer))
    }

    /// One of the objects of a `count=`.
    pub(super) fn element(&self, name: &str, count: u32, instance: Option<Expr>) -> String {
        let count = i64::from(count);
        match instance.map(|instance| self.number(instance)) {
            _ if count == 1 => name.into(),
            None => format!("{name}[{}]", self.member),
            Some(Number::Known(instance)) => format!("{name}[{}]", instance.rem_euclid(count)),
            // A negative remainder would be out of range.
            Some(Number::Computed(instance)) if instance.contains('-') => {
                format!("{name}[(({instance}) % {count} + {count}) % {count}]")
            }
            Some(Number::Computed(instance)) if instance.contains(' ') => format!("{name}[({instance}) % {count}]"),
            Some(Number::Computed(instance)) => format!("{name}[{instance} % {count}]"),
        }
    }

    pub(super) fn subresources(&self, operand: &Operand) -> Subresources {
        let (selection, may_descend) = match operand.selector {
            Selector::Whole => return Subresources::All,
            Selector::Index(index) => return Subresources::Index(Number::Known(index.into())),
            Selector::Computed(index) => (self.scenario.selections[index as usize], self.descending.contains(&index)),
        };
        let Shape { mips, slices, planes } = self.scenario[operand.declaration].shape;
        let axis = |axis: usize| match selection.axes[axis].map(|(first, last)| (self.number(first), self.number(last)))
        {
            Some((Number::Known(first), Number::Known(last))) => {
                (Number::Known(first.min(last)), Number::Known(first.max(last)))
            }
            Some((first, last)) if may_descend && first != last => {
                (first.least(&last), Number::Computed(format!("Most({first}, {last})")))
            }
            Some(range) => range,
            None => (Number::Known(0), Number::Known(i64::from([mips, slices, planes][axis]) - 1)),
        };
        match selection.index {
            Some(index) => Subresources::Index(self.number(index)),
            None if selection.axes == [None; 3] => Subresources::All,
            None => Subresources::Box([0, 1, 2].map(axis)),
        }
    }

    /// Full names joined by `|`. Bits without a name in the headers are cast, and those without a number left out.
    pub(super) fn constants(&self, family: Family, value: u64, surface: Surface) -> String {
        let target = self.scenario.target;
        let value = value & u64::from(u32::MAX);
        let mut aliases = family.constants_on(target).filter(|it| it.is_alias && it.only_on != Some(Target::XboxOne));
        let whole = aliases.find(|alias| alias.value == value && value.count_ones() > 1);
        let (mut parts, mut rest) =
            whole.map_or_else(|| family.decompose(value, target, surface), |whole| (vec![whole], 0));
        rest |= parts.extract_if(.., |part| part.name.starts_with("RESERVED")).fold(0, |bits, part| bits | part.value);
        let mut names: Vec<String> = parts.iter().map(|part| part.full_name()).collect();
        if rest != 0 {
            names.push(format!("{}({rest:#X})", family.type_name()));
        }
        names.join(" | ")
    }
}

pub fn with_usage(operands: &[Operand], usage: Usage) -> impl Iterator<Item = &Operand> {
    operands.iter().filter(move |operand| operand.usage == usage)
}
