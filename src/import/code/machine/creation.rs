//! Descriptions, and the calls that make resources, heaps, queues and views.

use super::calls::{Call, Passed};
use super::value::{Data, Field, Name, Record, Value};
use super::{Action, Creation, Machine, WrittenState};
use crate::d3d12::{Api, Choice, Family, Format, HeapType, Layout, QueueKind, ResourceFlags, Surface};
use crate::import::words::{fold, last_member, mentions};
use crate::syntax::{Key, Keyword, Span, print};

/// What a call makes, until it has a name.
pub enum Created {
    /// The index of its event.
    Declared(usize),
    Queue(QueueKind),
    BackBuffer,
}

/// The choice whose name ends the constant, as `UPLOAD` ends `D3D12_HEAP_TYPE_UPLOAD` and `HeapType.Upload`.
fn choice<T: Choice>(value: &Value, marker: &str) -> Option<T> {
    let folded = fold(value.name()?);
    let tail = folded.rsplit_once(marker)?.1;
    T::ALL.iter().copied().find(|choice| fold(choice.name()) == tail)
}

fn format_of(value: &Value) -> Option<&'static Format> {
    let folded = fold(value.name()?);
    let tail = folded.rsplit_once("format")?.1;
    Format::all().iter().find(|format| {
        format.name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase()).eq(tail.bytes())
    })
}

impl<'s> Machine<'_, 's> {
    /// The helper constructors of d3dx12.h and of the C# bindings.
    pub(super) fn construct(
        &mut self,
        name: &str,
        qualifier: &str,
        arguments: &[Passed<'s>],
        span: Span,
    ) -> Option<Data> {
        use Field::*;
        let is_description = mentions(last_member(qualifier), &["resourcedesc"]);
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
            record.fields.extend([Height, Depth, Samples].map(|field| (field, Value { data: Data::Int(1), span })));
        }
        for (argument, &field) in arguments.iter().zip(fields) {
            record.set(argument.name.map_or(Some(field), Field::find).unwrap_or(Type), argument.value.clone());
        }
        Some(Data::Record(self.memory.add_record(record)))
    }

    fn record_with(&self, call: &Call<'s>, field: Field) -> Option<&Record> {
        let record = |argument: &Passed<'s>| {
            if let Data::Record(record) = argument.value.data { Some(&self.memory.records[record]) } else { None }
        };
        call.arguments.iter().filter_map(record).find(|record| record.get(field).is_some())
    }

    /// Among the arguments, or in the `Type` of one, or of a struct in that.
    fn type_in<T: Choice>(&self, values: &[Passed<'s>], marker: &str) -> Option<T> {
        values.iter().find_map(|argument| {
            let mut value = &argument.value;
            for _ in 0..2 {
                if let Data::Record(record) = value.data {
                    value = self.memory.records[record].get(Field::Type)?;
                }
            }
            choice(value, marker)
        })
    }

    pub(super) fn creation(&mut self, api: Api, call: &Call<'s>) -> Option<Data> {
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
            Api::GetBuffer if mentions(call.qualifier.as_deref()?, &["swap", "chain"]) => (Created::BackBuffer, 1),
            Api::GetBuffer => return None,
            Api::CreateCommandQueue => (Created::Queue(self.type_in(&call.arguments, "listtype")?), 1),
            Api::CreateCommandList => (Created::Queue(self.type_in(&call.arguments, "listtype")?), 4),
            _ => {
                let state = call.arguments.iter().position(|argument| argument.value.is_state());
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

    pub(super) fn name_creation(&mut self, call: &Name, name: &Name) {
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
        let mut options =
            vec![(Key::Type, kind.name().into()), (Key::Size, print::bytes(size)), (Key::Alignment, "4MB".into())];
        match description.get(Field::Alignment).map(Value::int) {
            Some(None) => {}
            Some(Some(alignment)) if alignment > 0 => options[2].1 = print::bytes(alignment as u64),
            _ => drop(options.pop()),
        }
        options.extend(self.flags(description.get(Field::Flags), Family::HeapFlags)?.map(|flags| (Key::Flags, flags)));
        Some(Creation { keyword: Some(Keyword::Heap), options, ..Creation::default() })
    }

    /// `None` if they are not known, `Some(None)` if there are none.
    fn flags(&self, value: Option<&Value>, family: Family) -> Option<Option<String>> {
        let bits = value.map_or(Some(0), |value| Some(value.mask(family)?.bits))?;
        Some((bits != 0).then(|| family.spell(bits, self.recording.target, Surface::Color)))
    }

    fn resource(&self, api: Api, call: &Call<'s>, state: Option<usize>) -> Creation {
        let state = state
            .and_then(|state| call.value(state))
            .and_then(|state| Some(WrittenState { mask: state.mask(Family::States)?, span: state.span }));
        let described = self.record_with(call, Field::Dimension).filter(|record| record.is_complete && state.is_some());
        let judged = described
            .and_then(|description| self.described(description))
            .and_then(|creation| self.placed(creation, api, call));
        Creation { state, ..judged.unwrap_or_default() }
    }

    fn described(&self, description: &Record) -> Option<Creation> {
        let number =
            |field| description.get(field).map_or(Some(0), Value::int).and_then(|number| u64::try_from(number).ok());
        let dimension = fold(description.get(Field::Dimension)?.name()?);
        let flags = description.get(Field::Flags);
        let mut options: Vec<(Key, String)> = Vec::new();
        let mut creation = Creation {
            keyword: Some(Keyword::Buffer),
            has_known_shape: true,
            is_comparable: true,
            has_one_subresource: true,
            ..Creation::default()
        };
        if dimension.ends_with("buffer") {
            options.extend(number(Field::Width).map(|size| (Key::Size, print::bytes(size))));
            creation.has_guessed_size = options.is_empty();
        } else {
            let sides = ["texture1d", "texture2d", "texture3d"].iter().position(|name| dimension.ends_with(name))? + 1;
            let format = description.get(Field::Format).and_then(format_of);
            let is_depth = flags
                .and_then(|flags| flags.mask(Family::Flags))
                .is_some_and(|flags| flags.bits & ResourceFlags::ALLOW_DEPTH_STENCIL.bits() != 0);
            options.extend(
                format
                    .map(|format| format.name)
                    .or(is_depth.then_some("D32_FLOAT"))
                    .map(|name| (Key::Format, name.into())),
            );
            let size: Option<Vec<String>> = [Field::Width, Field::Height, Field::Depth][..sides]
                .iter()
                .map(|&side| Some(number(side)?.to_string()))
                .collect();
            if sides != 2 {
                options.push((Key::Dimension, format!("{sides}D")));
            }
            // A stand-in is written only where the default size might lack room for the mips.
            let has_stand_in = size.is_none() && (sides != 2 || number(Field::Mips) != Some(1));
            let stand_in = has_stand_in.then(|| ["2048"; 3][..sides].join("x"));
            options.extend(size.as_ref().map(|size| size.join("x")).or(stand_in).map(|size| (Key::Size, size)));
            let array = if sides == 3 { Some(1) } else { number(Field::Depth) };
            let counts =
                [(Key::Mips, number(Field::Mips)), (Key::Array, array), (Key::Samples, number(Field::Samples))];
            options.extend(
                counts.iter().filter_map(|&(key, count)| Some((key, count.filter(|&count| count != 1)?.to_string()))),
            );
            let layout = description
                .get(Field::Layout)
                .and_then(|layout| choice::<Layout>(layout, "layout"))
                .filter(|&layout| layout != Layout::Unknown);
            options.extend(layout.map(|layout| (Key::Layout, layout.name().into())));
            creation.keyword = Some(Keyword::Texture);
            creation.has_known_shape = format.is_some()
                && counts.iter().all(|count| count.1.is_some())
                && (size.is_some() || counts[0].1 != Some(0));
            creation.is_comparable =
                !has_stand_in && (format.is_some() || !is_depth) && counts.iter().all(|count| count.1.is_some());
            creation.has_one_subresource = counts[..2].iter().all(|count| count.1.is_none_or(|count| count == 1))
                && format.is_none_or(|format| format.planes == 1);
            creation.has_guessed_size = size.is_none() || format.is_none();
        }
        options.extend(
            number(Field::Alignment)
                .filter(|&alignment| alignment > 0 && !creation.has_guessed_size)
                .map(|alignment| (Key::Alignment, print::bytes(alignment))),
        );
        options.extend(self.flags(flags, Family::Flags)?.map(|flags| (Key::Flags, flags)));
        Some(Creation { options, flags: flags.map(|flags| flags.span), ..creation })
    }

    /// Adds the heap. A placed resource is put in its heap only if its bytes there are known.
    fn placed(&self, mut creation: Creation, api: Api, call: &Call<'s>) -> Option<Creation> {
        if api == Api::CreateCommittedResource {
            let kind: HeapType = self.type_in(&call.arguments[..1], "heaptype")?;
            let flags = call.value(1).filter(|flags| matches!(flags.data, Data::Mask(_)));
            if kind != HeapType::Default {
                creation.options.push((Key::Heap, kind.name().into()));
            }
            creation.options.extend(self.flags(flags, Family::HeapFlags)?.map(|flags| (Key::HeapFlags, flags)));
            creation.has_guessed_size = false;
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
