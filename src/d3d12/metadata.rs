//! Xbox One compression metadata: who has it, which states keep it, and who can read it.

use bitflags::bitflags;

use super::{Console, Description, Preserve, QueueKind, ResourceFlags, State, States, Support, Surface, Usage};

/// The side of a tile, in pixels.
pub const TILE: u32 = 8;

bitflags! {
    /// The ways in which a tile's memory can differ from plain pixels.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Encodings: u8 {
        const FAST_CLEAR = 1;
        const FMASK = 1 << 1;
        const FRAGMENTS = 1 << 2;
        const DCC = 1 << 3;
        const DEPTH = 1 << 4;
        const STENCIL = 1 << 5;
    }

    /// The passes that a barrier can run, in the order in which it runs them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Passes: u8 {
        const DCC_DECOMPRESS = 1;
        const FMASK_DECOMPRESS = 1 << 1;
        const FAST_CLEAR_ELIMINATE = 1 << 2;
        const MSAA_COLOR_EXPAND = 1 << 3;
        const DEPTH_DECOMPRESS = 1 << 4;
        const STENCIL_DECOMPRESS = 1 << 5;
        const RESUMMARIZE = 1 << 6;
    }
}

impl Passes {
    /// Each of these also drains the pipeline and flushes the colour caches.
    pub const COLOR: Self = Self::DCC_DECOMPRESS
        .union(Self::FMASK_DECOMPRESS)
        .union(Self::FAST_CLEAR_ELIMINATE)
        .union(Self::MSAA_COLOR_EXPAND);
}

/// Each encoding with the bit that keeps it, the bit that keeps it away, and its pass, in the order of the passes.
const TABLE: [(Encodings, Preserve, Preserve, Passes); 6] = [
    (Encodings::DCC, Preserve::COMPRESSED_COLOR, Preserve::EXPANDED_COLOR, Passes::DCC_DECOMPRESS),
    (Encodings::FMASK, Preserve::SCATTERED_COLOR_FMASK, Preserve::EXPANDED_COLOR, Passes::FMASK_DECOMPRESS),
    (Encodings::FAST_CLEAR, Preserve::INDIRECT_COLOR_CLEAR, Preserve::EXPANDED_COLOR, Passes::FAST_CLEAR_ELIMINATE),
    (Encodings::FRAGMENTS, Preserve::COMPRESSED_COLOR, Preserve::EXPANDED_COLOR, Passes::MSAA_COLOR_EXPAND),
    (Encodings::DEPTH, Preserve::COMPRESSED_DEPTH, Preserve::EXPANDED_DEPTH, Passes::DEPTH_DECOMPRESS),
    (Encodings::STENCIL, Preserve::COMPRESSED_STENCIL, Preserve::EXPANDED_STENCIL, Passes::STENCIL_DECOMPRESS),
];

impl Encodings {
    pub const HTILE: Self = Self::DEPTH.union(Self::STENCIL);
    pub const COLOR: Self = Self::all().difference(Self::HTILE);

    /// All that this kind of resource can ever have.
    pub fn possible_on(surface: Surface) -> Self {
        match surface {
            Surface::Color => Self::COLOR,
            Surface::Depth => Self::HTILE,
            Surface::Buffer => Self::empty(),
        }
    }

    pub fn keeping_bits(self) -> Preserve {
        TABLE.iter().filter(|row| self.contains(row.0)).map(|row| row.1).collect()
    }

    pub fn expanding_bits(self) -> Preserve {
        TABLE.iter().filter(|row| self.contains(row.0)).map(|row| row.2).collect()
    }

    pub fn kept_by(self, bits: Preserve) -> Self {
        self & TABLE.iter().filter(|row| bits.contains(row.1)).map(|row| row.0).collect()
    }

    pub fn expanded_by(self, bits: Preserve) -> Self {
        self & TABLE.iter().filter(|row| bits.contains(row.2)).map(|row| row.0).collect()
    }
}

/// The part of the GPU through which a command touches a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    ColorBlock,
    DepthBlock,
    TextureUnit,
    /// Unordered access, the copy engine, the display and the CPU all see bare memory.
    Memory,
}

impl Client {
    /// `None` for a use that looks at no pixel.
    pub fn of(usage: Usage, queue: Option<QueueKind>) -> Option<Self> {
        let client = match usage {
            Usage::RenderTarget | Usage::ResolveSource => Self::ColorBlock,
            Usage::DepthWrite | Usage::DepthRead => Self::DepthBlock,
            Usage::PixelShader | Usage::NonPixelShader | Usage::CopySource => Self::TextureUnit,
            Usage::Unordered | Usage::CopyDest | Usage::ResolveDest | Usage::Present | Usage::Cpu => Self::Memory,
            _ => return None,
        };
        Some(if queue == Some(QueueKind::Copy) { Self::Memory } else { client })
    }
}

/// What a resource, or one plane of it, was created with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub surface: Surface,
    pub encodings: Encodings,
    pub is_texture_compatible: bool,
}

impl Metadata {
    /// The flags that only Xbox One X acts on.
    pub const ONE_X_FLAGS: ResourceFlags = ResourceFlags::ALLOW_DCC.union(ResourceFlags::FORCE_TEXTURE_COMPATIBILITY);

    pub fn of(description: &Description, console: Console) -> Self {
        let flags = if console == Console::OneX { description.flags } else { description.flags - Self::ONE_X_FLAGS };
        let mut encodings = Encodings::empty();
        if !description.is_loose() && !flags.contains(ResourceFlags::DENY_COMPRESSION_DATA) {
            if flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL) {
                encodings = if description.format.has_stencil() { Encodings::HTILE } else { Encodings::DEPTH };
            } else if flags.contains(ResourceFlags::ALLOW_RENDER_TARGET) {
                encodings = Encodings::FAST_CLEAR;
                encodings.set(Encodings::FMASK | Encodings::FRAGMENTS, description.is_multisampled());
                encodings.set(Encodings::DCC, flags.contains(ResourceFlags::ALLOW_DCC));
            }
        }
        let is_depth_format = description.format.depth_stencil != Support::No;
        Self {
            surface: if is_depth_format { Surface::Depth } else { description.surface() },
            encodings,
            is_texture_compatible: flags.contains(ResourceFlags::FORCE_TEXTURE_COMPATIBILITY),
        }
    }

    pub fn on_plane(self, plane: u32) -> Self {
        let other = if plane == 0 { Encodings::STENCIL } else { Encodings::DEPTH };
        Self { encodings: self.encodings - other, ..self }
    }

    pub fn has(self, encodings: Encodings) -> bool {
        self.encodings.contains(encodings)
    }

    /// The `PRESERVE` bits that can make a difference in this state.
    pub fn useful_bits(self, access: States) -> Preserve {
        let is_target = access.intersects(States::RENDER_TARGET | States::DEPTH);
        self.encodings.keeping_bits() | if is_target { self.encodings.expanding_bits() } else { Preserve::empty() }
    }

    /// The bits that change what this state keeps, each on its own or with others of them.
    pub fn switchable_bits(self, access: States) -> Preserve {
        let kept = self.kept(access.into());
        let is_target = matches!(access, States::RENDER_TARGET | States::DEPTH_WRITE | States::DEPTH_READ);
        if is_target { kept.expanding_bits() } else { (self.encodings - kept).keeping_bits() }
    }

    /// What a clear or a draw leaves in the tiles that it touches.
    pub fn written_in(self, state: State) -> Encodings {
        if state.access == States::RENDER_TARGET || state.access == States::DEPTH_WRITE {
            self.encodings - self.encodings.expanded_by(state.preserve)
        } else {
            Encodings::empty()
        }
    }

    /// The encodings that tiles may hold in this state.
    pub fn kept(self, State { access, preserve }: State) -> Encodings {
        let all = self.encodings;
        let mut kept = match access {
            States::RENDER_TARGET | States::DEPTH_WRITE | States::DEPTH_READ => all - all.expanded_by(preserve),
            States::RESOLVE_SOURCE => all & Encodings::COLOR,
            _ if access.is_read_only() => all & Encodings::FRAGMENTS,
            _ => Encodings::empty(),
        };
        kept |= all.kept_by(preserve);
        // Larger passes do the work of smaller ones.
        if (all - kept).contains(Encodings::FRAGMENTS) {
            kept -= Encodings::FMASK | Encodings::DCC;
        }
        for (encoding, .., pass) in &TABLE[..2] {
            if (all - kept).contains(*encoding) {
                kept -= self.removed_by(*pass);
            }
        }
        kept
    }

    /// What a transition runs. It depends on the two states alone, never on what the tiles hold.
    pub fn passes(self, before: State, after: State) -> Passes {
        let kept_before = self.kept(before);
        let (mut gone, mut passes) = (kept_before - self.kept(after), Passes::empty());
        for (encoding, .., pass) in TABLE {
            if gone.contains(encoding) {
                passes |= pass;
                gone -= self.removed_by(pass);
            }
        }
        let bypasses_htile =
            |state: State| matches!(state.access, States::COMMON | States::COPY_DEST | States::UNORDERED_ACCESS);
        let is_stale = (self.encodings - kept_before).contains(Encodings::DEPTH) && bypasses_htile(before);
        passes.set(Passes::RESUMMARIZE, is_stale && !bypasses_htile(after));
        passes
    }

    pub fn removed_by(self, passes: Passes) -> Encodings {
        let mut removed: Encodings = TABLE.iter().filter(|row| passes.contains(row.3)).map(|row| row.0).collect();
        if removed.contains(Encodings::DCC) {
            removed |= Encodings::FMASK | Encodings::FAST_CLEAR;
        } else if removed.contains(Encodings::FMASK) && !self.has(Encodings::DCC) {
            removed |= Encodings::FAST_CLEAR;
        }
        removed & self.encodings
    }

    pub fn understood_by(self, client: Client) -> Encodings {
        match client {
            Client::ColorBlock => Encodings::COLOR,
            Client::DepthBlock => Encodings::HTILE,
            Client::TextureUnit if self.is_texture_compatible => Encodings::all() - Encodings::FAST_CLEAR,
            Client::TextureUnit => Encodings::FRAGMENTS,
            Client::Memory => Encodings::empty(),
        }
    }
}
