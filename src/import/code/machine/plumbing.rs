//! Calls that only move values about: conversions, containers and `swap`.

use super::Machine;
use super::calls::{Call, Passed};
use super::memory::{Located, Place};
use super::operators::cast;
use super::value::{Data, Field, List, Value};
use crate::import::words::{is_accessor, is_among, mentions};

/// Methods that give their object in another wrapping.
const SAME_OBJECT: &str = "data asref asmut asptr asmutptr asslice asmutslice asspan asderef toarray unwrap expect \
    clone cloned into cast borrow ok context bits iter itermut intoiter getaddressof \
    releaseandgetaddressof put putvoid getpinnablereference deref";
/// Functions that give their last argument in another wrapping.
const SAME_ARGUMENT: &str = "some ok move transmute transmutecopy fromref addressof aspointer asspan commandlistcast \
    borrowinterfacetemporarily throwiffailed uint uint32t uint64";
/// Functions that give the length of an array.
const LENGTH: &str = "countof arraysize size arraycount arraylen";

impl<'s> Machine<'_, 's> {
    /// `name` is folded.
    pub fn plumbing(&mut self, name: &str, call: &Call<'s>, place: Place) -> Option<Located> {
        let span = call.span;
        let temporary = |data: Data| Some(data.at(span).into());
        if let Some(object) = &call.object {
            if is_among(name, SAME_OBJECT) && (call.arguments.is_empty() || matches!(name, "expect" | "context"))
                || call.arguments.is_empty() && (is_accessor(name) || name == "transitionmut")
            {
                return Some(Located { value: Value { span, ..object.clone() }, place });
            }
            if let Some(data) = self.list_method(name, object, call) {
                return temporary(data);
            }
            if matches!(object.data, Data::View(_)) {
                self.memory.write(&place, Value::default());
            }
        }
        let follows_new = || self.source[..span.start as usize].trim_end().ends_with("new");
        // The outer constructor of `new ResourceBarrier(new ResourceTransitionBarrier(..), flags)`.
        if let Some(inner @ &Value { data: Data::Record(record), .. }) = call.value(0)
            && self.draft_of(inner).is_some()
            && (name == "new" || (name.ends_with("barrier") && (name.starts_with("cd3dx12") || follows_new())))
        {
            call.value(1).into_iter().for_each(|flags| self.memory.records[record].set(Field::Flags, flags.clone()));
            return temporary(inner.data.clone());
        }
        let wraps = matches!(name, "new" | "from") && mentions(&call.qualifier, &["manuallydrop", "box", "states"]);
        match (name, &call.arguments[..]) {
            ("swap", [first, second]) => {
                self.store(&first.place, second.value.clone(), span);
                self.store(&second.place, first.value.clone(), span);
                temporary(Data::Unknown)
            }
            (_, [Passed { value: Value { data: Data::List(list), .. }, .. }]) if is_among(name, LENGTH) => {
                temporary(self.length(*list))
            }
            ("null" | "nullmut", []) => temporary(Data::Null),
            ("zeromemory" | "memset", [first, ..]) if let Data::Record(record) = first.value.data => {
                let blank = self.memory.add_blank_record();
                self.replace_record(record, blank);
                temporary(Data::Unknown)
            }
            ("d3d12calcsubresource" | "calcsubresource", [..]) => temporary(subresource_index(call).map(Data::Int)?),
            (_, [only]) if name.ends_with("resourcestates") => Some(cast(name, only.value.clone(), span).into()),
            (_, [only]) if wraps || is_among(name, SAME_ARGUMENT) || name.ends_with("ppvargs") => {
                Some(Located { value: only.value.clone(), place: only.place.clone() })
            }
            // A helper that lets a temporary have its address taken.
            (_, [only @ Passed { place: Place::Temporary, .. }])
                if call.object.is_none()
                    && self.draft_of(&only.value).is_some()
                    && !name.contains("barrier")
                    && !self.functions.is_defined(call.name) =>
            {
                Some(only.value.clone().into())
            }
            _ => None,
        }
    }

    fn list_method(&mut self, name: &str, object: &Value, call: &Call<'s>) -> Option<Data> {
        if matches!(name, "pushback" | "emplaceback" | "push" | "add" | "append" | "emplace")
            && matches!(object.data, Data::List(_) | Data::Name(_))
        {
            let made = self.transition_in_braces(&call.arguments, call.span).map(|data| data.at(call.span));
            let given = made.or(call.value(0).cloned());
            let item = given.unwrap_or_else(|| Data::Record(self.memory.add_blank_record()).at(call.span));
            let list = match &object.data {
                &Data::List(list) => list,
                Data::Name(name) if matches!(item.data, Data::Record(_)) => self.memory.list_named(name),
                _ => return None,
            };
            self.push(list, item);
            return self.memory.lists[list].items.last().map(|last| last.1.data.clone());
        }
        let Data::List(list) = object.data else { return None };
        let number = |position| call.value(position).and_then(Value::int);
        Some(match name {
            "size" | "len" | "num" | "count" => self.length(list),
            "back" | "last" | "lastmut" => self.memory.lists[list].items.last()?.1.data.clone(),
            "asspan" | "slice" => {
                let first = number(0)?;
                self.slice(list, first..number(1).map_or(i64::MAX, |count| count.saturating_add(first)))
            }
            "clear" => {
                self.memory.lists[list] = List::new(self.memory.lists[list].name.clone(), true);
                Data::Unknown
            }
            _ => Data::Unknown,
        })
    }
}

/// Mip, slice, plane, mip count and slice count. The counts matter only beyond the first slice.
fn subresource_index(call: &Call<'_>) -> Option<i64> {
    let number = |position| call.value(position).and_then(Value::int);
    let (mip, slice, plane) = (number(0)?, number(1)?, number(2)?);
    let rows = if plane == 0 { slice } else { plane.checked_mul(number(4)?)?.checked_add(slice)? };
    if rows == 0 { Some(mip) } else { rows.checked_mul(number(3)?)?.checked_add(mip) }
}
