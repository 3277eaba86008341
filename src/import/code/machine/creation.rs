//! Descriptions, and the calls that make resources, heaps, queues and views.

use super::calls::{Call, Passed};
use super::value::{Data, Field, Name, Record, Value};
use super::{Action, Creation, Machine, WrittenState};
use crate::d3d12::{Api, Choice, Family, Format, HeapType, Layout, QueueKind, ResourceFlags, Surface};
use crate::import::words::{fold, last_member, mentions};
use crate::syntax::{Key, Keyword, Span, print};

/// By their number of sides.
const DIMENSIONS: [&str; 4] = ["buffer", "texture1d", "texture2d", "texture3d"];

/// What a call makes, until it has a name.
pub enum Created {
    /// The index of its event.
    Declared(usize),
    Queue(QueueKind),
    BackBuffer,
}

/// The folded end of a constant's name: `upload` for `D3D12_HEAP_TYPE_UPLOAD` and `HeapType.Upload`.
fn tail(value: &Value, marker: &str) -> Option<String> {
    Some(fold(value.name()?).rsplit_once(marker)?.1.into())
}

fn choice<T: Choice>(value: &Value, marker: &str) -> Option<T> {
    let tail = tail(value, marker)?;
    T::ALL.iter().copied().find(|choice| fold(choice.name()) == tail)
}

fn format_of(value: &Value) -> Option<&'static Format> {
    let tail = tail(value, "format")?;
    let letters = |name: &'static str| name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    Format::all().iter().find(|format| letters(format.name).eq(tail.bytes()))
}

impl<'s> Machine<'_, 's> {
    /// The helper constructors of d3dx12.h and of the C# bindings.
    pub fn construct(&mut self, name: &str, owner: &str, arguments: &[Passed<'s>], span: Span) -> Option<Data> {
        use Field::*;
        let is_description = mentions(last_member(owner), &["resourcedesc"]);
        let (dimension, fields): (_, &[Field]) = match fold(name).as_str() {
            "buffer" if is_description => ("buffer", &[Width, Flags, Alignment]),
            "tex1d" | "texture1d" if is_description => {
                ("texture1d", &[Format, Width, Depth, Mips, Flags, Layout, Alignment])
            }
            "tex2d" | "texture2d" if is_description => {
                ("texture2d", &[Format, Width, Height, Depth, Mips, Samples, Type, Flags, Layout, Alignment])
            }
            "tex3d" | "texture3d" if is_description => {
                ("texture3d", &[Format, Width, Height, Depth, Mips, Flags, Layout, Alignment])
            }
            name if name.ends_with("resourcedesc") && arguments.len() > 9 => {
                ("", &[Dimension, Alignment, Width, Height, Depth, Mips, Format, Samples, Type, Layout, Flags])
            }
            name if name.ends_with("heapproperties") || name.ends_with("queuedescription") => ("", &[Type]),
            name if name.ends_with("heapdesc") && name.starts_with("cd3dx12") => ("", &[Width, Type, Alignment, Flags]),
            "sampledescription" | "sampledesc" => ("", &[Samples]),
            name if name.ends_with("copylocation") => ("", &[Resource, Subresource]),
            _ => return None,
        };
        let mut record = Record { is_complete: true, ..Record::default() };
        if !dimension.is_empty() {
            record.set(Dimension, Value { data: Data::Name(["dimension", dimension].concat().into()), span });
            record.fields.extend([Height, Depth, Samples].map(|field| (field, Data::Int(1).at(span))));
        }
        for (argument, &field) in arguments.iter().zip(fields) {
            record.set(argument.name.map_or(Some(field), Field::find).unwrap_or(Type), argument.value.clone());
        }
        Some(Data::Record(self.memory.add_record(record)))
    }

    fn record_with(&self, call: &Call<'s>, field: Field) -> Option<&Record> {
        call.values().filter_map(|value| self.memory.record_of(value)).find(|record| record.get(field).is_some())
    }

    /// Among the arguments, or in the `Type` of one, or of a struct in that.
    fn type_in<T: Choice>(&self, values: &[Passed<'s>], marker: &str) -> Option<T> {
        values.iter().find_map(|argument| {
            let mut value = &argument.value;
            for _ in 0..2 {
                value = self.memory.record_of(value).map_or(Some(value), |record| record.get(Field::Type))?;
            }
            choice(value, marker)
        })
    }

    pub fn creation(&mut self, api: Api, call: &Call<'s>) -> Option<Data> {
        let last = call.arguments.last()?;
        // How many arguments a binding has that returns the object instead of filling one.
        let (created, returning) = match api {
            Api::CreateRenderTargetView | Api::CreateDepthStencilView => {
                let view = Value { data: Data::View(self.object_name(call.value(0)?)), span: call.span };
                let is_plain = call.value(1)?.is_null() || api == Api::CreateDepthStencilView;
                let place = match &last.value.data {
                    Data::Returned(handle) => super::memory::Place::Path(handle.clone()),
                    _ => last.place.clone(),
                };
                self.memory.write(&place, if is_plain { view } else { Value::default() });
                return Some(Data::Unknown);
            }
            Api::GetBuffer if mentions(&call.qualifier, &["swap", "chain"]) => (Created::BackBuffer, 1),
            Api::GetBuffer => return None,
            Api::CreateCommandQueue => (Created::Queue(self.type_in(&call.arguments, "listtype")?), 1),
            Api::CreateCommandList => (Created::Queue(self.type_in(&call.arguments, "listtype")?), 4),
            _ => {
                let state = call.values().position(Value::is_state);
                let creation = if api == Api::CreateHeap { self.heap(call)? } else { self.resource(api, call, state) };
                self.emit(Action::Create(creation), call.span, None);
                let usual =
                    if api == Api::CreateHeap { 1 } else { 5 - usize::from(api == Api::CreateReservedResource) * 2 };
                (Created::Declared(self.recording.events.len() - 1), state.map_or(usual, |state| state + 2))
            }
        };
        let result = self.returned(call);
        if call.arguments.len() > returning && !last.value.is_null() {
            let name = self.object_name(&last.value);
            self.give_name(created, &name);
        } else {
            self.unnamed = result.name().map(|call| (call.clone(), created));
        }
        Some(result.data)
    }

    pub fn name_creation(&mut self, call: &Name, name: &Name) {
        if let Some((_, created)) = self.unnamed.take_if(|unnamed| unnamed.0 == *call) {
            self.give_name(created, name);
            // Taking the name is part of the creation, not a reassignment after it.
            self.recording.doubts.reassigned.remove(name);
        }
    }

    fn give_name(&mut self, created: Created, name: &Name) {
        match created {
            Created::Queue(kind) => drop(self.recording.queue_kinds.insert(name.clone(), kind)),
            Created::BackBuffer => drop(self.recording.back_buffers.insert(name.clone())),
            Created::Declared(event) => {
                if let Action::Create(creation) = &mut self.recording.events[event].action {
                    creation.name = Some(name.clone());
                    if creation.keyword == Some(Keyword::Heap) {
                        self.heaps.insert(name.clone());
                    }
                }
            }
        }
    }

    fn heap(&self, call: &Call<'s>) -> Option<Creation> {
        let description = self.record_with(call, Field::Width).filter(|record| record.is_complete)?;
        let kind: HeapType = self.type_in(&call.arguments, "heaptype")?;
        // A size that is not known must not be the reason for an error.
        let size = description.get(Field::Width)?.int().and_then(|size| size.try_into().ok()).unwrap_or(1 << 32);
        let mut options = vec![(Key::Type, kind.name().into()), (Key::Size, print::bytes(size))];
        match description.get(Field::Alignment).map(Value::int) {
            Some(None) => options.push((Key::Alignment, "4MB".into())),
            Some(Some(alignment @ 1..)) => options.push((Key::Alignment, print::bytes(alignment as u64))),
            _ => {}
        }
        options.extend(self.flags(Key::Flags, description.get(Field::Flags), Family::HeapFlags)?);
        Some(Creation { keyword: Some(Keyword::Heap), options, ..Creation::default() })
    }

    /// `None` if they are not known, `Some(None)` if there are none.
    fn flags(&self, key: Key, value: Option<&Value>, family: Family) -> Option<Option<(Key, String)>> {
        let bits = value.map_or(Some(0), |value| Some(value.mask(family)?.bits))?;
        Some((bits != 0).then(|| (key, family.spell(bits, self.recording.target, Surface::Color))))
    }

    fn resource(&self, api: Api, call: &Call<'s>, state: Option<usize>) -> Creation {
        let state = state.map(|position| &call.arguments[position].value);
        let state = state.and_then(|state| Some(WrittenState { mask: state.mask(Family::States)?, span: state.span }));
        let description = self.record_with(call, Field::Dimension).filter(|it| it.is_complete && state.is_some());
        let judged = description.and_then(|description| self.placed(self.described(description)?, api, call));
        Creation { state, ..judged.unwrap_or_default() }
    }

    fn described(&self, description: &Record) -> Option<Creation> {
        let dimension = fold(description.get(Field::Dimension)?.name()?);
        let mut creation = match DIMENSIONS.iter().position(|name| dimension.ends_with(name))? {
            0 => buffer(description),
            sides => texture(description, sides),
        };
        if let (Some(alignment @ 1..), false) = (description.number(Field::Alignment), creation.has_guessed_size) {
            creation.options.push((Key::Alignment, print::bytes(alignment)));
        }
        let flags = description.get(Field::Flags);
        creation.options.extend(self.flags(Key::Flags, flags, Family::Flags)?);
        Some(Creation { flags: flags.map(|flags| flags.span), ..creation })
    }

    /// Adds the heap. A placed resource is put in its heap only if its bytes there are known.
    fn placed(&self, mut creation: Creation, api: Api, call: &Call<'s>) -> Option<Creation> {
        if api == Api::CreateCommittedResource {
            let kind: HeapType = self.type_in(&call.arguments[..1], "heaptype")?;
            let flags = call.value(1).filter(|flags| matches!(flags.data, Data::Mask(_)));
            if kind != HeapType::Default {
                creation.options.push((Key::Heap, kind.name().into()));
            }
            creation.options.extend(self.flags(Key::HeapFlags, flags, Family::HeapFlags)?);
            return Some(creation);
        }
        let heap = self.object_name(call.value(0)?);
        let offset = call.value(1)?.int().and_then(|offset| offset.try_into().ok());
        let offset = offset
            .filter(|_| api == Api::CreatePlacedResource && self.heaps.contains(&heap) && !creation.has_guessed_size)?;
        creation.options.extend([(Key::Heap, print::name(&heap)), (Key::Offset, print::bytes(offset))]);
        Some(creation)
    }
}

fn buffer(description: &Record) -> Creation {
    let size = description.number(Field::Width);
    Creation {
        keyword: Some(Keyword::Buffer),
        options: Vec::from_iter(size.map(|size| (Key::Size, print::bytes(size)))),
        has_known_shape: true,
        is_comparable: true,
        has_one_subresource: true,
        has_guessed_size: size.is_none(),
        ..Creation::default()
    }
}

fn texture(description: &Record, sides: usize) -> Creation {
    let format = description.get(Field::Format).and_then(format_of);
    let flags = description.get(Field::Flags).and_then(|flags| flags.mask(Family::Flags));
    let is_depth = flags.is_some_and(|flags| flags.bits & ResourceFlags::ALLOW_DEPTH_STENCIL.bits() != 0);
    let lengths = [Field::Width, Field::Height, Field::Depth].map(|side| description.number(side));
    let size: Option<Vec<String>> = lengths[..sides].iter().map(|&length| Some(length?.to_string())).collect();
    let [mips, samples] = [Field::Mips, Field::Samples].map(|field| description.number(field));
    let array = if sides == 3 { Some(1) } else { lengths[2] };
    let layout = description.get(Field::Layout).and_then(|layout| choice::<Layout>(layout, "layout"));
    // A stand-in is written only where the default size might lack room for the mips.
    let has_stand_in = size.is_none() && (sides != 2 || mips != Some(1));
    let unless_one = |count: Option<u64>| count.filter(|&count| count != 1).map(|count| count.to_string());
    let options = [
        (Key::Format, format.map(|format| format.name).or(is_depth.then_some("D32_FLOAT")).map(String::from)),
        (Key::Dimension, (sides != 2).then(|| format!("{sides}D"))),
        (Key::Size, size.as_ref().map(|size| size.join("x")).or(has_stand_in.then(|| ["2048"; 3][..sides].join("x")))),
        (Key::Mips, unless_one(mips)),
        (Key::Array, unless_one(array)),
        (Key::Samples, unless_one(samples)),
        (Key::Layout, layout.filter(|&layout| layout != Layout::Unknown).map(|layout| layout.name().into())),
    ];
    let planes = format.map_or(1, |format| format.planes);
    let has_counts = mips.is_some() && array.is_some() && samples.is_some();
    Creation {
        keyword: Some(Keyword::Texture),
        options: options.into_iter().filter_map(|(key, value)| Some((key, value?))).collect(),
        has_known_shape: format.is_some() && has_counts && (size.is_some() || mips != Some(0)),
        is_comparable: !has_stand_in && (format.is_some() || !is_depth) && has_counts,
        has_one_subresource: matches!((mips, array), (None | Some(1), None | Some(1))) && planes == 1,
        has_guessed_size: size.is_none() || format.is_none(),
        ..Creation::default()
    }
}
