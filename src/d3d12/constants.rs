//! The names of the enums, and the way from a name to a number and back.

use std::sync::LazyLock;

use bitflags::Flags;

use super::{
    Accesses, BarrierLayout, BarrierValue, Choice, GdsOperation, GdsValue, HeapFlags, Preserve, ResourceFlags, State,
    States, Surface, SyncScopes, Target, choices,
};

choices! {
    pub enum Family {
        States = "states",
        Flags = "flags",
        HeapFlags = "heap-flags",
        Gds = "gds",
        Sync = "sync",
        Access = "access",
        Layout = "layout",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    pub prefix: &'static str,
    /// The name without its prefix.
    pub name: String,
    pub value: u64,
    /// `None` when both targets have it.
    pub only_on: Option<Target>,
    /// A second name for a value, or a name for several bits.
    pub is_alias: bool,
}

impl Constant {
    pub fn full_name(&self) -> String {
        [self.prefix, &self.name].concat()
    }

    /// `None` where the owner has published no number.
    pub fn number(&self) -> Option<u32> {
        self.value.try_into().ok()
    }

    pub fn exists_on(&self, target: Target) -> bool {
        self.only_on.is_none_or(|only| only == target)
    }

    /// The kind of resource for which a `PRESERVE` name is meant.
    pub fn surface(&self) -> Option<Surface> {
        let aspect = self.name.strip_prefix(PRESERVE)?;
        Some(if aspect.contains("COLOR") { Surface::Color } else { Surface::Depth })
    }

    fn is_spelt(&self, text: &str) -> bool {
        let Some((prefix, short)) = text.len().checked_sub(self.name.len()).and_then(|at| text.split_at_checked(at))
        else {
            return false;
        };
        // The specification of enhanced barriers also writes them as `SYNC_COPY`.
        let is_known = |known: &str| known.eq_ignore_ascii_case(prefix);
        (prefix.is_empty() || is_known(self.prefix) || self.prefix.strip_prefix(BARRIER).is_some_and(is_known))
            && (short == self.name || short.eq_ignore_ascii_case(&self.name))
    }
}

impl Family {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::States => "D3D12_RESOURCE_STATES",
            Self::Flags => "D3D12_RESOURCE_FLAGS",
            Self::HeapFlags => "D3D12_HEAP_FLAGS",
            Self::Gds => "D3D12XBOX_GDS_OPERATION",
            Self::Sync => "D3D12_BARRIER_SYNC",
            Self::Access => "D3D12_BARRIER_ACCESS",
            Self::Layout => "D3D12_BARRIER_LAYOUT",
        }
    }

    /// Whether it is one of the three enums of an enhanced barrier, which only PC has.
    pub fn is_enhanced(self) -> bool {
        matches!(self, Self::Sync | Self::Access | Self::Layout)
    }

    /// The constants of both targets. `GENERIC_READ` appears twice, since its value differs.
    pub fn constants(self) -> &'static [Constant] {
        static TABLES: LazyLock<[Vec<Constant>; Family::ALL.len()]> =
            LazyLock::new(|| [states(), flags(), heap_flags(), gds(), syncs(), accesses(), layouts()]);
        &TABLES[self as usize]
    }

    pub fn constants_on(self, target: Target) -> impl Iterator<Item = &'static Constant> {
        self.constants().iter().filter(move |constant| constant.exists_on(target))
    }

    /// Takes a full or short name in any letter case.
    pub fn find(self, name: &str, target: Target) -> Option<&'static Constant> {
        self.constants().iter().find(|constant| constant.is_spelt(name) && constant.exists_on(target))
    }

    /// The constants that make up `value`, and the bits that have no name there.
    pub fn decompose(self, value: u64, target: Target, surface: Surface) -> (Vec<&'static Constant>, u64) {
        let mut parts = Vec::new();
        let mut rest = value;
        for constant in self.constants_on(target).filter(|constant| !constant.is_alias) {
            let is_part = match (self, constant.value) {
                (Self::Layout, number) | (_, number @ 0) => value == number,
                (Self::Gds, number) if number != u64::from(GdsValue::COMPUTE) => {
                    value & u64::from(GdsValue::OPERATION_MASK) == number
                }
                (_, bit) => rest & bit != 0 && !self.has_better_name(constant, surface),
            };
            if is_part {
                parts.push(constant);
                rest &= !constant.value;
            }
        }
        (parts, rest)
    }

    fn has_better_name(self, constant: &Constant, surface: Surface) -> bool {
        constant.surface().is_some_and(|meant| meant != surface)
            && self.constants().iter().any(|other| other.value == constant.value && other.surface() == Some(surface))
    }

    /// Short names joined by `|`, which the scenario language reads back to the same value.
    pub fn spell(self, value: u64, target: Target, surface: Surface) -> String {
        if self == Self::States && value == u64::from(States::generic_read(target).bits()) {
            return GENERIC_READ.into();
        }
        let (parts, rest) = self.decompose(value, target, surface);
        let mut names: Vec<String> = parts.iter().map(|part| part.name.clone()).collect();
        if rest != 0 {
            names.push(format!("{rest:#X}"));
        }
        names.join("|")
    }
}

impl State {
    /// The value as the scenario language writes it, such as `DEPTH_READ|PIXEL_SHADER_RESOURCE`.
    pub fn spell(self, target: Target, surface: Surface) -> String {
        Family::States.spell(self.bits().into(), target, surface)
    }
}

impl ResourceFlags {
    pub fn spell(self) -> String {
        Family::Flags.spell(self.bits(), Target::XboxOne, Surface::Color)
    }
}

impl HeapFlags {
    pub fn spell(self) -> String {
        Family::HeapFlags.spell(self.bits().into(), Target::Pc, Surface::Color)
    }
}

impl GdsValue {
    pub fn spell(self) -> String {
        Family::Gds.spell(self.0.into(), Target::XboxOne, Surface::Color)
    }
}

impl BarrierValue {
    pub fn spell(self) -> String {
        self.family().spell(self.number().into(), Target::Pc, Surface::Color)
    }
}

const BARRIER: &str = "D3D12_BARRIER_";
const PRESERVE: &str = "PRESERVE_";
const GENERIC_READ: &str = "GENERIC_READ";
const PC: Option<Target> = Some(Target::Pc);
const XBOX: Option<Target> = Some(Target::XboxOne);

fn constant(prefix: &'static str, name: &str, value: impl Into<u64>, only_on: Option<Target>) -> Constant {
    Constant { prefix, name: name.into(), value: value.into(), only_on, is_alias: false }
}

fn alias(prefix: &'static str, name: &str, value: u32, only_on: Option<Target>) -> Constant {
    Constant { is_alias: true, ..constant(prefix, name, value, only_on) }
}

fn states() -> Vec<Constant> {
    const STATE: &str = "D3D12_RESOURCE_STATE_";
    const XBOX_STATE: &str = "D3D12XBOX_RESOURCE_STATE_";
    let mut table = vec![constant(STATE, "COMMON", 0u32, None)];
    for bit in States::FLAGS {
        let everywhere = States::defined_on(Target::XboxOne).contains(*bit.value());
        table.push(constant(STATE, bit.name(), bit.value().bits(), if everywhere { None } else { PC }));
    }
    for bit in Preserve::FLAGS {
        table.push(constant(XBOX_STATE, &[PRESERVE, bit.name()].concat(), bit.value().bits(), XBOX));
    }
    for reserved in [0x4000u32, 0x8000, 0x10_0000, 0x4000_0000, 0x8000_0000] {
        table.push(constant(STATE, &format!("RESERVED_INTERNAL_{reserved:X}"), reserved, PC));
    }
    let compressed = Preserve::COMPRESSED_DEPTH | Preserve::COMPRESSED_STENCIL;
    let expanded = Preserve::EXPANDED_DEPTH | Preserve::EXPANDED_STENCIL;
    table.extend([
        alias(STATE, GENERIC_READ, States::generic_read(Target::Pc).bits(), PC),
        alias(STATE, GENERIC_READ, States::generic_read(Target::XboxOne).bits(), XBOX),
        alias(STATE, "ALL_SHADER_RESOURCE", States::SHADER_RESOURCE.bits(), PC),
        alias(STATE, "PRESENT", 0, None),
        alias(STATE, "PREDICATION", States::INDIRECT_ARGUMENT.bits(), None),
        alias(XBOX_STATE, "PRESERVE_COMPRESSED_DEPTH_STENCIL", compressed.bits(), XBOX),
        alias(XBOX_STATE, "PRESERVE_EXPANDED_DEPTH_STENCIL", expanded.bits(), XBOX),
    ]);
    table
}

fn flags() -> Vec<Constant> {
    const FLAG: &str = "D3D12_RESOURCE_FLAG_";
    let bits = ResourceFlags::FLAGS.iter().map(|bit| match bit.value().bits() {
        value if value > u32::MAX.into() => constant("D3D12XBOX_RESOURCE_FLAG_", bit.name(), value, XBOX),
        value => constant(FLAG, bit.name(), value, None),
    });
    [constant(FLAG, "NONE", 0u32, None)].into_iter().chain(bits).collect()
}

fn heap_flags() -> Vec<Constant> {
    const FLAG: &str = "D3D12_HEAP_FLAG_";
    let only = |name, allowed: HeapFlags| alias(FLAG, name, (HeapFlags::CATEGORIES - allowed).bits(), None);
    let mut table = vec![constant(FLAG, "NONE", 0u32, None)];
    table.extend(HeapFlags::FLAGS.iter().map(|bit| constant(FLAG, bit.name(), bit.value().bits(), None)));
    table.extend([
        only("ALLOW_ALL_BUFFERS_AND_TEXTURES", HeapFlags::CATEGORIES),
        only("ALLOW_ONLY_BUFFERS", HeapFlags::DENY_BUFFERS),
        only("ALLOW_ONLY_NON_RT_DS_TEXTURES", HeapFlags::DENY_NON_RT_DS_TEXTURES),
        only("ALLOW_ONLY_RT_DS_TEXTURES", HeapFlags::DENY_RT_DS_TEXTURES),
    ]);
    table
}

fn gds() -> Vec<Constant> {
    let operations = GdsOperation::ALL.iter().map(|operation| (operation.name(), operation.number()));
    operations
        .chain([("COMPUTE", GdsValue::COMPUTE)])
        .map(|(name, value)| constant("D3D12XBOX_GDS_OPERATION_", name, value, XBOX))
        .collect()
}

fn syncs() -> Vec<Constant> {
    const SYNC: &str = "D3D12_BARRIER_SYNC_";
    let mut table = vec![constant(SYNC, "NONE", 0u32, PC)];
    table.extend(SyncScopes::FLAGS.iter().map(|bit| constant(SYNC, bit.name(), bit.value().bits(), PC)));
    table.push(alias(SYNC, "PREDICATION", SyncScopes::EXECUTE_INDIRECT.bits(), PC));
    table
}

fn accesses() -> Vec<Constant> {
    const ACCESS: &str = "D3D12_BARRIER_ACCESS_";
    let mut table = vec![constant(ACCESS, "COMMON", 0u32, PC)];
    table.extend(Accesses::FLAGS.iter().map(|bit| constant(ACCESS, bit.name(), bit.value().bits(), PC)));
    table.push(alias(ACCESS, "PREDICATION", Accesses::INDIRECT_ARGUMENT.bits(), PC));
    table
}

fn layouts() -> Vec<Constant> {
    const LAYOUT: &str = "D3D12_BARRIER_LAYOUT_";
    let layouts = BarrierLayout::ALL.iter().map(|&layout| constant(LAYOUT, layout.name(), layout as u32, PC));
    layouts.chain([alias(LAYOUT, "PRESENT", 0, PC)]).collect()
}
