//! The resource that flags are judged on. It is written as a declaration and read back by the scenario language, so
//! the form cannot mean anything that the playground does not.

use super::COMPOSE;
use crate::d3d12::{
    Choice, Console, Dimension, Feature, FeatureKind, Format, HeapType, Layout, Level, Surface, Target,
};
use crate::locale::Locale;
use crate::syntax::{Key, Keyword, make, print};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Dimension,
    Format,
    Size,
    Mips,
    Array,
    Samples,
    Layout,
    Alignment,
    Placement,
    Heap,
    HeapFlags,
    Console,
    Feature(Feature),
}

const DESCRIPTION: [(Field, &str); 12] = [
    (Field::Dimension, "dimension"),
    (Field::Format, "format"),
    (Field::Size, "size"),
    (Field::Mips, "mips"),
    (Field::Array, "array"),
    (Field::Samples, "samples"),
    (Field::Alignment, "alignment"),
    (Field::Layout, "layout"),
    (Field::Placement, "placement"),
    (Field::Heap, "heap"),
    (Field::HeapFlags, "heap_flags"),
    (Field::Console, "console"),
];

/// The capabilities on which a rule about flags depends.
const FEATURES: [Feature; 13] = [
    Feature::HighestLevel,
    Feature::SdkVersion,
    Feature::ResourceHeapTier,
    Feature::TiledResourcesTier,
    Feature::TightAlignmentTier,
    Feature::CastingFullyTypedFormat,
    Feature::UnalignedBlockTextures,
    Feature::Msaa64kbAlignedTexture,
    Feature::WriteableMsaaTextures,
    Feature::GpuUploadHeap,
    Feature::CrossAdapterRowMajorTexture,
    Feature::StandardSwizzle64kb,
    Feature::UavOfDepthStencil,
];

pub(super) const DEPTH_FORMAT: &str = "D32_FLOAT_S8X24_UINT";
const CROSS_ADAPTER: &str = "SHARED|SHARED_CROSS_ADAPTER";

impl Field {
    pub fn all() -> impl Iterator<Item = Self> {
        DESCRIPTION.into_iter().map(|(field, _)| field).chain(FEATURES.map(Self::Feature))
    }

    /// Its name in a link, which is its key in the scenario language where it has one.
    pub fn key(self) -> &'static str {
        if let Self::Feature(feature) = self { feature.name() } else { DESCRIPTION[self.index()].1 }
    }

    pub fn label(self, locale: Locale) -> &'static str {
        COMPOSE.of(locale).entry(&["field/", self.key()].concat()).unwrap_or(self.key())
    }

    pub fn is_of_device(self) -> bool {
        matches!(self, Self::Console | Self::Feature(_))
    }

    pub fn options(self) -> Vec<&'static str> {
        let listed: &[&str] = match self {
            Self::Dimension => return Dimension::names().collect(),
            Self::Format => return Format::all().iter().map(|format| format.name).collect(),
            Self::Layout => return Layout::names().collect(),
            Self::Heap => return HeapType::names().collect(),
            Self::Console => return Console::names().collect(),
            Self::Size => &["30x30", "64x64", "256x256", "1920x1080", "4096x4096", "32768x32768"],
            Self::Mips => &["1", "2", "4", "0"],
            Self::Array => &["1", "2", "6"],
            Self::Samples => &["1", "2", "4", "8", "16"],
            Self::Alignment => &["0", "256", "4KB", "64KB", "4MB"],
            Self::Placement => &["committed", "placed", "reserved"],
            Self::HeapFlags => &[
                "NONE",
                "SHARED",
                CROSS_ADAPTER,
                "ALLOW_DISPLAY",
                "ALLOW_ONLY_BUFFERS",
                "ALLOW_ONLY_RT_DS_TEXTURES",
                "ALLOW_ONLY_NON_RT_DS_TEXTURES",
            ],
            Self::Feature(Feature::HighestLevel) => &["10_1", "11_0", "12_0", "12_2"],
            Self::Feature(Feature::SdkVersion) => &["4", "606", "608", "618", "619"],
            Self::Feature(feature) => match feature.kind() {
                FeatureKind::Switch => &["false", "true"],
                FeatureKind::Tier { lowest: Level(lowest, _), highest: Level(highest, _) } => {
                    &["0", "1", "2", "3", "4"][lowest as usize..=highest as usize]
                }
            },
        };
        listed.into()
    }

    /// The least and the most that a real device offers. Direct3D 12 runs on no GPU below feature level 11_0.
    pub(super) fn extremes(self) -> [&'static str; 2] {
        let options = self.options();
        [options[usize::from(self == Self::Feature(Feature::HighestLevel))], options[options.len() - 1]]
    }

    pub(super) fn position(self, value: &str) -> Option<usize> {
        self.options().iter().position(|option| option.eq_ignore_ascii_case(value))
    }

    fn default_value(self) -> &'static str {
        let options = self.options();
        let usual = match self {
            Self::Dimension => Dimension::Texture2d.name().into(),
            Self::Format => Format::usual().name.into(),
            Self::Size => "256x256".into(),
            Self::Feature(feature) => feature.spell(feature.default_level()),
            _ => String::new(),
        };
        options[self.position(&usual).unwrap_or(0)]
    }

    fn index(self) -> usize {
        Self::all().position(|field| field == self).unwrap_or(0)
    }
}

/// A description, a heap and a device: one option of each field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource([&'static str; DESCRIPTION.len() + FEATURES.len()]);

impl Default for Resource {
    fn default() -> Self {
        static USUAL: std::sync::LazyLock<Resource> = std::sync::LazyLock::new(|| {
            let mut values = Field::all().map(Field::default_value);
            Resource(std::array::from_fn(|_| values.next().unwrap_or_default()))
        });
        *USUAL
    }
}

impl Resource {
    pub(super) fn usual(surface: Surface) -> Self {
        match surface {
            Surface::Color => Self::default(),
            Surface::Depth => Self::default().set(Field::Format, DEPTH_FORMAT),
            Surface::Buffer => Self::default().set(Field::Dimension, Dimension::Buffer.name()),
        }
    }

    /// Everyday resources of one kind, the plainest first.
    pub(super) fn candidates(surface: Surface) -> [Self; 3] {
        let usual = Self::usual(surface);
        let across = usual.set(Field::Placement, "placed").set(Field::HeapFlags, CROSS_ADAPTER);
        [usual, across, usual.set(Field::Console, "one-x")]
    }

    pub fn get(&self, field: Field) -> &'static str {
        self.0[field.index()]
    }

    /// The position of its value among the field's options.
    pub fn selected(&self, field: Field) -> usize {
        field.position(self.get(field)).unwrap_or(0)
    }

    pub fn with(self, field: Field, option: usize) -> Self {
        field.options().get(option).map_or(self, |value| self.set(field, value))
    }

    pub(super) fn set(mut self, field: Field, value: &'static str) -> Self {
        self.0[field.index()] = value;
        self
    }

    pub(super) fn is_buffer(&self) -> bool {
        self.get(Field::Dimension) == Dimension::Buffer.name()
    }

    pub(super) fn is_across_adapters(&self) -> bool {
        self.get(Field::HeapFlags) == CROSS_ADAPTER
    }

    /// The fields that have a say: a buffer has no format, and a reserved resource no heap.
    pub fn fields(self, target: Target) -> impl Iterator<Item = Field> {
        Field::all().filter(move |field| match field {
            Field::Format | Field::Size | Field::Mips | Field::Array | Field::Samples | Field::Layout => {
                !self.is_buffer()
            }
            Field::Heap | Field::HeapFlags => self.get(Field::Placement) != "reserved",
            Field::Console => target == Target::XboxOne,
            _ => true,
        })
    }

    fn changed_fields(self, target: Target) -> impl Iterator<Item = Field> {
        self.fields(target).filter(move |&field| self.get(field) != Self::default().get(field))
    }

    /// The lines that set the target and the device.
    pub(super) fn settings(&self, target: Target) -> String {
        let mut printer = print::Printer::default();
        if target != Target::default() {
            printer.statement(&make::statement(Keyword::Target, &[target.name()]));
        }
        for field in self.changed_fields(target).filter(|field| field.is_of_device()) {
            printer.statement(&match field {
                Field::Console => make::statement(Keyword::Console, &[self.get(field)]),
                _ => make::statement(Keyword::Feature, &[]).option(field.key(), self.get(field)),
            });
        }
        printer.text
    }

    /// The lines that create it, with `options` such as `flags=NONE`.
    pub(super) fn declaration(&self, name: &str, options: &str) -> String {
        let (is_placed, size) = (self.get(Field::Placement) == "placed", self.get(Field::Size));
        let mut heap = make::statement(Keyword::Heap, &["memory"]).key(Key::Size, "4GB").key(Key::Alignment, "4MB");
        let mut own =
            make::statement(if self.is_buffer() { Keyword::Buffer } else { Keyword::Texture }, &[name, options]);
        for field in self.changed_fields(Target::Pc).filter(|field| !field.is_of_device()) {
            match (field, self.get(field)) {
                (Field::Dimension, "1D") => {
                    own = own.key(Key::Dimension, "1D").key(Key::Size, size.split('x').next().unwrap_or(size));
                }
                (Field::Dimension, "3D") => own = own.key(Key::Size, &[size, "x16"].concat()),
                (Field::Dimension, _) => {}
                (Field::Size, _) if self.get(Field::Dimension) != Dimension::Texture2d.name() => {}
                (Field::Placement, _) if is_placed => own = own.key(Key::Heap, "memory"),
                (Field::Placement, value) => own = own.operand(value),
                (Field::Heap, value) if is_placed => heap = heap.key(Key::Type, value),
                (Field::HeapFlags, value) if is_placed => heap = heap.key(Key::Flags, value),
                (field, value) => own = own.option(field.key(), value),
            }
        }
        if is_placed { print::text(&[heap, own]) } else { print::text(&[own]) }
    }
}
