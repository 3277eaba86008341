//! Variables, and what becomes of them at the end of a block that may not have run.

use rustc_hash::FxHashMap;

use super::Machine;
use super::value::{Data, Field, Index, List, Name, Record, Value};
use crate::syntax::Span;

/// Longer names are cut, or a long chain of members would take quadratic time.
const MAX_NAME: usize = 120;

#[derive(Clone, Debug)]
pub enum Place {
    Temporary,
    Path(Name),
    Field(usize, Field),
    Item(usize, Index),
}

#[derive(Default)]
pub struct Memory {
    pub variables: FxHashMap<Name, Value>,
    pub records: Vec<Record>,
    pub lists: Vec<List>,
    /// What each declaration in an open scope hides.
    hidden: Vec<(Name, Option<Value>)>,
    blocks: Vec<Block>,
}

struct Block {
    id: usize,
    /// Records from this one on were made inside the block.
    first_record: usize,
    overwritten: Vec<(Place, Option<Data>)>,
}

/// Joins pieces of a name. `at` keeps two names apart that differ only after the cut.
pub fn join_name(pieces: &[&str], at: u32) -> Name {
    let name = pieces.concat();
    if name.len() <= MAX_NAME {
        return name.into();
    }
    format!("{}…{at}", &name[..name.floor_char_boundary(MAX_NAME / 2)]).into()
}

impl Memory {
    pub fn block(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.id)
    }

    pub fn add_record(&mut self, record: Record) -> usize {
        self.records.push(record);
        self.records.len() - 1
    }

    /// One that the paste makes, with every field zero.
    pub fn add_blank_record(&mut self) -> usize {
        self.add_record(Record { is_complete: true, ..Record::default() })
    }

    pub fn record_of(&self, value: &Value) -> Option<&Record> {
        if let Data::Record(record) = value.data { Some(&self.records[record]) } else { None }
    }

    pub fn add_list(&mut self, list: List) -> usize {
        self.lists.push(list);
        self.lists.len() - 1
    }

    /// The first items of an array, or any other value alone.
    pub fn members(&self, value: &Value, most: usize) -> Vec<Value> {
        let Data::List(list) = value.data else { return vec![value.clone()] };
        self.lists[list].items.iter().take(most).map(|item| item.1.clone()).collect()
    }

    pub fn open_scope(&self) -> usize {
        self.hidden.len()
    }

    pub fn close_scope(&mut self, scope: usize) {
        for (name, hidden) in self.hidden.split_off(scope).into_iter().rev() {
            self.bind(name, hidden);
        }
    }

    pub fn declare(&mut self, name: Name, value: Option<Value>) {
        let hidden = self.bind(name.clone(), value);
        self.hidden.push((name, hidden));
    }

    fn bind(&mut self, name: Name, value: Option<Value>) -> Option<Value> {
        match value {
            Some(value) => self.variables.insert(name, value),
            None => self.variables.remove(&name),
        }
    }

    pub fn read(&self, place: &Place) -> Option<&Value> {
        match place {
            Place::Temporary => None,
            Place::Path(path) => self.variables.get(path),
            Place::Field(record, field) => self.records[*record].get(*field),
            Place::Item(list, index) => self.lists[*list].get(index),
        }
    }

    /// Leaves no trace in the open block: for counters, which count as if every block had run.
    pub fn write(&mut self, place: &Place, value: Value) {
        match place {
            Place::Temporary => {}
            Place::Path(path) if value.data == Data::Unknown => drop(self.variables.remove(path)),
            Place::Path(path) => drop(self.variables.insert(path.clone(), value)),
            Place::Field(record, field) => self.records[*record].set(*field, value),
            Place::Item(list, index) => {
                if let (Data::Record(record), &Index::Known(position)) = (&value.data, index) {
                    self.records[*record].home = Some((*list, position));
                }
                self.lists[*list].set(index.clone(), value);
            }
        }
    }

    fn overwrite(&mut self, place: &Place, value: Value) {
        let old = self.read(place).map(|old| old.data.clone());
        if let Some(block) = self.blocks.last_mut()
            && !matches!(place, Place::Field(record, _) if *record >= block.first_record)
        {
            block.overwritten.push((place.clone(), old));
        }
        self.write(place, value);
    }

    /// The place that a name stands for. The item of an array that the paste never declares makes that array.
    pub fn place_of(&mut self, name: &Name) -> Place {
        match Index::of_item(name) {
            Some((array, index)) => Place::Item(self.list_named(&array.into()), index),
            None => Place::Path(name.clone()),
        }
    }

    pub fn list_named(&mut self, name: &Name) -> usize {
        if let Some(&Value { data: Data::List(list), .. }) = self.variables.get(name) {
            return list;
        }
        let list = self.add_list(List::new(name.clone(), false));
        self.variables.insert(name.clone(), Value { data: Data::List(list), span: Span::default() });
        list
    }

    pub fn name_of_place(&self, place: &Place) -> Option<Name> {
        match place {
            Place::Path(path) => Some(path.clone()),
            Place::Item(list, index) => Some(item_name(&self.lists[*list].name, index)),
            Place::Temporary | Place::Field(..) => None,
        }
    }
}

pub fn item_name(array: &str, index: &Index) -> Name {
    match index {
        Index::Known(position) => join_name(&[array, "[", &position.to_string(), "]"], 0),
        Index::Symbolic(name) => join_name(&[array, "[", name, "]"], 0),
    }
}

impl Machine<'_, '_> {
    /// Runs code that may not run. Afterwards, what it changed has no known value.
    pub fn uncertainly(&mut self, run: impl FnOnce(&mut Self)) {
        let (id, first_record) = (self.recording.block_ends.len(), self.memory.records.len());
        self.recording.block_ends.push(usize::MAX);
        self.memory.blocks.push(Block { id, first_record, overwritten: Vec::new() });
        run(self);
        self.flow = super::control::Flow::Next;
        self.recording.block_ends[id] = self.recording.events.len();
        for (place, old) in self.memory.blocks.pop().map(|block| block.overwritten).unwrap_or_default() {
            let Some(new) = self.memory.read(&place) else { continue };
            let is_uncertain = match (&new.data, old) {
                (Data::Record(_) | Data::List(_) | Data::View(_), _) => false,
                (new, Some(old)) => *new != old,
                (_, None) => !matches!(place, Place::Field(_, field) if field != Field::Flags),
            };
            if is_uncertain && !matches!(place, Place::Item(..)) {
                self.memory.overwrite(&place, Data::Unknown.at(new.span));
            }
        }
    }

    /// What a variable called `name` holds after taking `value`: results and null pointers go by its name.
    pub fn adopt(&mut self, name: &Name, value: Value) -> Value {
        self.doubt(name.clone(), |doubts| &mut doubts.reassigned);
        let own_name = match &value.data {
            Data::Returned(call) => {
                self.name_creation(call, name);
                return Data::Unknown.at(value.span);
            }
            Data::Null => return Data::Unknown.at(value.span),
            &Data::Record(record) => &mut self.memory.records[record].name,
            &Data::List(list) => &mut self.memory.lists[list].name,
            _ => return value,
        };
        if own_name.is_empty() {
            *own_name = name.clone();
        }
        value
    }

    pub fn store(&mut self, place: &Place, mut value: Value, statement: Span) {
        if let Place::Field(record, field) = *place {
            self.touch_barrier(record, field, &value, statement);
        }
        // A reference sees a struct that is assigned as a whole.
        if let Data::Record(new) = value.data
            && let Some(&Value { data: Data::Record(old), .. }) = self.memory.read(place)
        {
            return self.replace_record(old, new);
        }
        if let Some(name) = self.memory.name_of_place(place) {
            value = self.adopt(&name, value);
        }
        self.memory.overwrite(place, value);
    }
}

pub struct Located {
    pub value: Value,
    pub place: Place,
}

impl From<Value> for Located {
    fn from(value: Value) -> Self {
        Self { value, place: Place::Temporary }
    }
}
