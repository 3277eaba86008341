//! The form of an enhanced barrier, which has a field for each value of each side.

use super::narrowest::Narrowest;
use super::sketch::{Sketch, Written, constants_of, family_of, stands_alone};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, Choice, Side, SyncScopes};
use crate::editing::arrange::Spot;
use crate::editing::context::Context;
use crate::editing::fields::{Control, Field, Role, operand_for};
use crate::editing::values::can_name;
use crate::editing::{Draft, Rearrangement};
use crate::finding::StatementId;
use crate::fix::Spelling;
use crate::scenario::Scenario;
use crate::syntax::{Edit, Key, Span, Statement, print};

/// By side, in the order of `Key::SIDED`.
const LABELS: [[&str; 3]; 2] = [
    ["field/sync-before", "field/access-before", "field/layout-before"],
    ["field/sync-after", "field/access-after", "field/layout-after"],
];

/// Puts two fields in the place of each key that has two sides.
pub(in crate::editing) fn split(fields: Vec<Field>) -> Vec<Field> {
    let is_sided = |field: &Field| Key::SIDED.map(Role::Key).contains(&field.role);
    let first = fields.iter().position(is_sided).unwrap_or(0);
    let (keys, mut fields): (Vec<Field>, Vec<Field>) = fields.into_iter().partition(is_sided);
    let mut sides = Vec::new();
    for &side in Side::ALL {
        for (key, label) in Key::SIDED.into_iter().zip(LABELS[side as usize]) {
            let Some(Field { value, .. }) = keys.iter().find(|field| field.role == Role::Key(key)) else { continue };
            let own = value.split_once(print::ARROW).map_or(value.as_str(), |both| [both.0, both.1][side as usize]);
            let mut field = Field::new(label, Control::Choice(Vec::new()), Role::Side(key, side));
            field.value = own.trim().into();
            sides.push(field);
        }
    }
    fields.splice(first..first, sides);
    fields
}

/// The fields as a statement has them, with one for each key.
pub(in crate::editing) fn merged(fields: &[Field]) -> Vec<Field> {
    let merge = |field: &Field| {
        let mut field = field.clone();
        if let Role::Side(key, side) = field.role {
            let after =
                fields.iter().find(|other| side == Side::Before && other.role == Role::Side(key, Side::After))?;
            (field.role, field.value) = (Role::Key(key), print::sides([field.value, after.value.clone()]));
        }
        Some(field)
    };
    fields.iter().filter_map(merge).collect()
}

impl Draft {
    /// A new barrier is likeliest for what the next commands use, and above all for what the last one used too.
    pub(in crate::editing) fn with_likely_resource(mut self, scenario: &Scenario) -> Self {
        const LOOKED_AT: usize = 16;
        let Spot::Gap(gap) = self.destinations[self.destination].spot else { return self };
        let named = |index: usize| scenario.operands_of(StatementId::new(index)).iter().map(|it| it.declaration);
        let later = (gap..scenario.statements.len()).take(LOOKED_AT).flat_map(named);
        let mut later = later.filter(|&id| can_name(self.keyword, &scenario[id]));
        let shared = later.clone().find(|&id| gap.checked_sub(1).is_some_and(|last| named(last).any(|it| it == id)));
        if let Some(id) = shared.or_else(|| later.next()) {
            self.set(Role::Operand, operand_for(scenario, &scenario[id]));
        }
        self
    }

    /// Starts from what really happened before its place. A new barrier goes to what the next use needs.
    pub(in crate::editing) fn with_real_sides(mut self, scenario: &Scenario) -> Self {
        let Some(mut sketch) = self.sketch(scenario) else { return self };
        let Narrowest { sides: [before, after], discards } = self.narrowest(scenario);
        let in_layout = |side: BarrierSide| BarrierSide {
            layout: side.layout.or((sketch.kind == BarrierType::Texture).then_some(BarrierLayout::Common)),
            ..side
        };
        let before = in_layout(before.unwrap_or(BarrierSide::ANY));
        if self.original().is_none() {
            (sketch.sides, sketch.discards) = (Default::default(), false);
            let after = after.or_else(|| usual_after(&sketch, before)).unwrap_or(BarrierSide::ANY);
            self.set_side(scenario, &sketch, Side::After, in_layout(after));
            self.set(Role::Switch, if discards { "discard" } else { "" }.into());
        } else if sketch.sides[1].layout.is_none() {
            self.set_side(scenario, &sketch, Side::Before, BarrierSide { layout: None, ..before });
            return self.with_choices(scenario);
        }
        self.set_side(scenario, &sketch, Side::Before, before);
        self.with_choices(scenario)
    }

    /// After a change to one field, the other values of its side follow, so that any choice gives a valid side.
    pub(in crate::editing) fn following(mut self, scenario: &Scenario, index: usize) -> Self {
        let Field { role, value, .. } = self.fields[index].clone();
        let (key, side) = match role {
            Role::Side(key, side) => (key, side),
            Role::Switch if !value.is_empty() => {
                self.set(Role::Side(Key::Layout, Side::Before), BarrierLayout::Undefined.name().into());
                (Key::Layout, Side::Before)
            }
            Role::Operand => return self.with_real_sides(scenario),
            _ => return self,
        };
        if key == Key::Layout {
            self.pair_layouts(scenario, side);
        }
        let Some(sketch) = self.sketch(scenario) else { return self };
        if let Some(old) = sketch.sides[side as usize].complete()
            && let Some(chosen) = old.values().find(|&value| Key::of_value(value) == key)
            && let Some(new) = sketch.nearest(side, old, chosen).filter(|&new| new != old)
        {
            self.set_side(scenario, &sketch, side, new);
        }
        self.with_choices(scenario)
    }

    /// A barrier has both layouts or neither.
    fn pair_layouts(&mut self, scenario: &Scenario, changed: Side) {
        let [own, other] =
            [changed as usize, 1 - changed as usize].map(|side| Role::Side(Key::Layout, Side::ALL[side]));
        let is_empty = |role| self.fields.iter().any(|field| field.role == role && field.value.is_empty());
        if is_empty(own) {
            self.set(other, String::new());
        } else if is_empty(other) {
            let real = self.narrowest(scenario).sides[0].and_then(|before| before.layout);
            let layout = BarrierValue::Layout(real.unwrap_or(BarrierLayout::Common));
            self.set(other, Spelling::usual(scenario).value(scenario, None, layout));
        }
    }

    /// Offers what suits the queue and the resources. The other values are left out of that, since they will follow.
    pub(in crate::editing) fn with_choices(mut self, scenario: &Scenario) -> Self {
        let Some(written) = self.sketch(scenario) else { return self };
        let resource = written.declarations.first().map(|declaration| declaration.first);
        for field in &mut self.fields {
            let Role::Side(key, side) = field.role else { continue };
            let mut sketch = Sketch { sides: Default::default(), discards: false, ..written.clone() };
            // From `UNDEFINED`, a barrier may wait for any work on other resources in the same memory.
            let layout = written.sides[side as usize].layout.filter(|&layout| layout == BarrierLayout::Undefined);
            sketch.sides[side as usize] = Written { layout, ..Written::default() };
            let spelling = if field.value.is_empty() { Spelling::usual(scenario) } else { Spelling::of(&field.value) };
            let values = constants_of(family_of(key)).filter(|(constant, _)| !constant.is_alias).map(|pair| pair.1);
            let values: Vec<BarrierValue> = values.filter(|&value| sketch.suits(side, value)).collect();
            let names = |is_wanted: &dyn Fn(BarrierValue) -> bool| -> Vec<String> {
                values.iter().filter(|&&it| is_wanted(it)).map(|&it| spelling.value(scenario, resource, it)).collect()
            };
            field.control = match key {
                Key::Layout => Control::Choice([vec![String::new()], names(&|_| true)].concat()),
                _ => Control::Joined { bits: names(&|value| !stands_alone(value)), alone: names(&stands_alone) },
            };
        }
        self
    }

    fn set(&mut self, role: Role, value: String) {
        if let Some(field) = self.fields.iter_mut().find(|field| field.role == role) {
            field.value = value;
        }
    }

    fn set_side(&mut self, scenario: &Scenario, sketch: &Sketch<'_>, side: Side, values: BarrierSide) {
        let resource = sketch.declarations.first().map(|declaration| declaration.first);
        for value in values.values() {
            self.set(
                Role::Side(Key::of_value(value), side),
                Spelling::usual(scenario).value(scenario, resource, value),
            );
        }
    }

    /// The text with the barrier in its place but without its values, and where it starts.
    fn placed(&self, scenario: &Scenario) -> (String, u32) {
        let mut bare = self.clone();
        bare.fields.retain(|field| field.role == Role::Operand);
        let Rearrangement { edits, offset } = bare.change(scenario);
        (Edit::apply(&edits, &scenario.text), offset)
    }

    fn narrowest(&self, scenario: &Scenario) -> Narrowest {
        let (text, start) = self.placed(scenario);
        Narrowest::at(text, start)
    }

    fn sketch<'a>(&self, scenario: &'a Scenario) -> Option<Sketch<'a>> {
        let ((text, start), line) = (self.placed(scenario), self.line());
        let queue = Context::at(&text, start).queue_kind(scenario);
        Sketch::of(scenario, &Statement::at(&line, Span::new(0, line.len())), queue)
    }
}

/// Where no use follows: the likeliest access that differs from the one before.
fn usual_after(sketch: &Sketch<'_>, before: BarrierSide) -> Option<BarrierSide> {
    let usual = [Accesses::SHADER_RESOURCE, Accesses::COPY_SOURCE, Accesses::COPY_DEST];
    let mut others = usual.into_iter().filter(|&access| access != before.access && sketch.kind != BarrierType::Global);
    others.find_map(|access| {
        let layout = before.layout.and(BarrierLayout::narrowest(access, &|_| true));
        let sync = SyncScopes::PIXEL_SHADING & SyncScopes::allowed_on(sketch.queue);
        sketch.nearest(Side::After, BarrierSide { sync, access, layout }, BarrierValue::Access(access))
    })
}
