//! The statements of the language and the keys of each: one table for the parser, completion and the manual.

use crate::d3d12::{BarrierType, BarrierValue, Choice, Target, choices};

struct Syntax {
    place: Place,
    form: &'static str,
    keys: &'static [Key],
    switches: &'static [&'static str],
    is_xbox_only: bool,
    is_pc_only: bool,
}

const BARE: Syntax =
    Syntax { place: Place::Anywhere, form: "", keys: &[], switches: &[], is_xbox_only: false, is_pc_only: false };

/// A row gives a statement's keyword, place and form, and then any other field of its `Syntax`.
macro_rules! statements {
    ($($variant:ident = $name:literal, $place:ident, $form:literal $(, $field:ident: $value:expr)*;)+) => {
        choices! { pub enum Keyword { $($variant = $name,)+ } }

        #[allow(clippy::needless_update)]
        static SYNTAX: &[Syntax] = {
            use Key::*;
            &[$(Syntax { place: Place::$place, form: $form, $($field: $value,)* ..BARE },)+]
        };

        // A scenario keeps a bit for each keyword.
        const _: () = assert!(SYNTAX.len() <= u128::BITS as usize);
    };
}

statements! {
    Barrier = "barrier", CommandList, "RESOURCE BEFORE -> AFTER", switches: &["begin", "end"];
    Copy = "copy", CommandList, "SOURCE -> DESTINATION", keys: &[Name], switches: &["region"];
    Draw = "draw", CommandList, "rtv=TARGET ps=TEXTURE",
        keys: &[Rtv, Dsv, DsvRead, Ps, Vs, Uav, Vb, Ib, Cbv, So, Indirect, Predicate, ShadingRate, As, Cmask, Htile,
            Rect, Color, Ticks, Name];
    Dispatch = "dispatch", CommandList, "srv=INPUT uav=OUTPUT",
        keys: &[Srv, Uav, Cbv, Indirect, Predicate, As, Cmask, Htile, Ticks, Name];
    ClearRtv = "clear_rtv", CommandList, "RESOURCE", keys: &[Color, Rect, Name];
    ClearDsv = "clear_dsv", CommandList, "RESOURCE", keys: &[Color, Rect, Name];
    ClearUav = "clear_uav", CommandList, "RESOURCE", keys: &[Color, Rect, Name];
    Discard = "discard", CommandList, "RESOURCE", keys: &[Rect, Name];
    Resolve = "resolve", CommandList, "SOURCE -> DESTINATION", keys: &[Name];
    ResolveQuery = "resolve_query", CommandList, "-> BUFFER", keys: &[Name];
    BuildAs = "build_as", CommandList, "STRUCTURE scratch=BUFFER input=BUFFER",
        keys: &[Scratch, Input, As, From, Info, Flags, Name];
    UavBarrier = "uav_barrier", CommandList, "RESOURCE";
    AliasBarrier = "alias_barrier", CommandList, "OLD -> NEW";
    TextureBarrier = "texture_barrier", CommandList, "TEXTURE sync=A->B access=A->B layout=A->B",
        keys: &[Sync, Access, Layout], switches: &["discard"], is_pc_only: true;
    BufferBarrier = "buffer_barrier", CommandList, "BUFFER sync=A->B access=A->B", keys: &[Sync, Access],
        is_pc_only: true;
    GlobalBarrier = "global_barrier", CommandList, "sync=A->B access=A->B", keys: &[Sync, Access], is_pc_only: true;
    Batch = "batch", CommandList, "{";
    List = "list", CommandList, "";
    Pass = "pass", Anywhere, "NAME {";
    Execute = "execute", Cpu, "QUEUE {", keys: &[Allocator];
    Signal = "signal", Cpu, "QUEUE FENCE VALUE";
    Wait = "wait", Cpu, "QUEUE FENCE VALUE";
    Present = "present", Cpu, "SWAPCHAIN";
    Map = "map", Cpu, "RESOURCE", switches: &["read", "write"];
    WriteSubresource = "write_subresource", Cpu, "RESOURCE";
    ReadSubresource = "read_subresource", Cpu, "RESOURCE";
    Release = "release", Cpu, "RESOURCE";
    Repeat = "repeat", Cpu, "FRAMES {";
    For = "for", Anywhere, "NAME in FIRST..LAST {";
    Expect = "expect", Anywhere, "RESOURCE state=STATE",
        keys: &[State, Layout, Compression, ClearedTiles, Passes, Read, Seen, Verdict, Word];
    Allow = "allow", Anywhere, "RULE";
    ExpectFault = "expect_fault", Anywhere, "RULE";
    Texture = "texture", TopLevel, "NAME format=FORMAT size=WxH flags=FLAGS state=STATE",
        keys: &[Format, Size, Dimension, Mips, Array, Samples, Layout, Flags, State, InitialLayout, Heap, HeapFlags,
            Offset, Alignment, Count], switches: &["reserved"];
    Buffer = "buffer", TopLevel, "NAME size=BYTES flags=FLAGS heap=TYPE",
        keys: &[Size, Flags, State, InitialLayout, Heap, HeapFlags, Offset, Alignment, Count], switches: &["reserved"];
    Swapchain = "swapchain", TopLevel, "NAME", keys: &[Format, Size, Buffers, Queue];
    Resource = "resource", TopLevel, "NAME", keys: &[State, InitialLayout];
    Heap = "heap", TopLevel, "NAME type=TYPE size=BYTES", keys: &[Type, Flags, Size, Alignment];
    Queue = "queue", TopLevel, "NAME direct|compute|copy|video_decode|video_process|video_encode";
    Target = "target", TopLevel, "pc|xbox-one";
    Console = "console", TopLevel, "one|one-x", is_xbox_only: true;
    Feature = "feature", TopLevel, "NAME=VALUE";
    Version = "d3ds", TopLevel, "1";
    DispatchMesh = "dispatch_mesh", CommandList, "rtv=TARGET ms=BUFFER",
        keys: &[Rtv, Dsv, DsvRead, Ps, Ms, Uav, Cbv, Indirect, Predicate, ShadingRate, As, Cmask, Htile, Rect, Color,
            Ticks, Name];
    DispatchRays = "dispatch_rays", CommandList, "table=BUFFER as=STRUCTURE uav=OUTPUT",
        keys: &[Table, As, Srv, Uav, Cbv, Indirect, Predicate, Name];
    CopyAs = "copy_as", CommandList, "SOURCE -> DESTINATION", keys: &[Name], switches: &["compact"];
    EmitAsInfo = "emit_as_info", CommandList, "STRUCTURE -> BUFFER", keys: &[Name];
    DispatchGraph = "dispatch_graph", CommandList, "backing=BUFFER records=BUFFER",
        keys: &[Backing, Records, Table, Srv, Uav, Cbv, Predicate, As, Name], switches: &["initialize"];
    RenderPass = "render_pass", CommandList, "rtv=TARGET clear=TARGET {",
        keys: &[Rtv, Dsv, DsvRead, Clear, Discard, Drop, Resolve, Name];
    WriteImmediate = "write_immediate", CommandList, "BUFFER", keys: &[Name];
    Decode = "decode", CommandList, "out=PICTURE bitstream=BUFFER", keys: &[Out, Bitstream, Refs, Recon, Name],
        is_pc_only: true;
    Process = "process", CommandList, "input=PICTURE out=PICTURE", keys: &[Input, Out, Name], is_pc_only: true;
    Encode = "encode", CommandList, "input=PICTURE bitstream=BUFFER metadata=BUFFER",
        keys: &[Input, Bitstream, Metadata, Refs, Recon, Name], is_pc_only: true;
    ResolveMetadata = "resolve_metadata", CommandList, "SOURCE -> DESTINATION", keys: &[Name], is_pc_only: true;
    Allocator = "allocator", TopLevel, "NAME", keys: &[Count];
    ResetAllocator = "reset_allocator", Cpu, "ALLOCATOR";
    Host = "host", TopLevel, "NAME values=1,2,3", keys: &[Values], switches: &["gpu_mapped"], is_xbox_only: true;
    Timing = "timing", Anywhere, "distance=TICKS land=TICKS", keys: &[Distance, Land], is_xbox_only: true;
    WriteGds = "write_gds", CommandList, "SOURCE -> gds[WORD]", keys: &[Op], is_xbox_only: true;
    ReadGds = "read_gds", CommandList, "gds[WORD] -> DESTINATION", keys: &[Op], is_xbox_only: true;
    InsertFence = "insert_fence", CommandList, "FENCE", is_xbox_only: true;
    WaitFence = "wait_fence", CommandList, "FENCE", is_xbox_only: true;
    WaitIdle = "wait_idle", CommandList, "", is_xbox_only: true;
    FlushL2 = "flush_l2", CommandList, "", is_xbox_only: true;
    CpuWrite = "cpu_write", Anywhere, "NAME values=1,2,3", keys: &[Values], is_xbox_only: true;
    CpuFree = "cpu_free", Anywhere, "NAME", is_xbox_only: true;
    Exercise = "exercise", TopLevel, "edit=STATEMENTS {", keys: &[Edit];
    Goal = "goal", Exercise, "warnings=0 barriers<=2",
        keys: &[Warnings, Advice, Barriers, Calls, Passes, Bytes, CpuWaits, Waits, Flushes, Changes, Overlap];
    Hint = "hint", Exercise, "\"TEXT\"";
}

choices! {
    pub enum Key {
        Rtv = "rtv",
        Dsv = "dsv",
        DsvRead = "dsv_read",
        Ps = "ps",
        Vs = "vs",
        Srv = "srv",
        Uav = "uav",
        Vb = "vb",
        Ib = "ib",
        Cbv = "cbv",
        So = "so",
        Indirect = "indirect",
        Predicate = "predicate",
        ShadingRate = "shading_rate",
        As = "as",
        Scratch = "scratch",
        Input = "input",
        Cmask = "cmask",
        Htile = "htile",
        Rect = "rect",
        Color = "color",
        Ticks = "ticks",
        Op = "op",
        Format = "format",
        Size = "size",
        Dimension = "dimension",
        Mips = "mips",
        Array = "array",
        Samples = "samples",
        Layout = "layout",
        Flags = "flags",
        State = "state",
        InitialLayout = "initial_layout",
        Sync = "sync",
        Access = "access",
        Heap = "heap",
        HeapFlags = "heap_flags",
        Offset = "offset",
        Alignment = "alignment",
        Count = "count",
        Type = "type",
        Buffers = "buffers",
        Queue = "queue",
        Values = "values",
        Distance = "distance",
        Land = "land",
        Compression = "compression",
        ClearedTiles = "cleared_tiles",
        Passes = "passes",
        Read = "read",
        Seen = "seen",
        Verdict = "verdict",
        Word = "word",
        Edit = "edit",
        Warnings = "warnings",
        Advice = "advice",
        Barriers = "barriers",
        Calls = "calls",
        Bytes = "bytes",
        CpuWaits = "cpu_waits",
        Waits = "waits",
        Flushes = "flushes",
        Changes = "changes",
        Overlap = "overlap",
        Name = "name",
        Ms = "ms",
        Table = "table",
        From = "from",
        Info = "info",
        Backing = "backing",
        Records = "records",
        Clear = "clear",
        Discard = "discard",
        Drop = "drop",
        Resolve = "resolve",
        Out = "out",
        Bitstream = "bitstream",
        Refs = "refs",
        Recon = "recon",
        Metadata = "metadata",
        Allocator = "allocator",
    }
}

/// Where a statement may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Outside every block.
    TopLevel,
    /// Outside `execute`, loops allowed.
    Cpu,
    /// Inside `execute`.
    CommandList,
    Anywhere,
    Exercise,
}

impl Keyword {
    pub fn place(self) -> Place {
        SYNTAX[self as usize].place
    }

    /// What follows the keyword, in outline.
    pub fn form(self) -> &'static str {
        SYNTAX[self as usize].form
    }

    pub fn keys(self) -> &'static [Key] {
        SYNTAX[self as usize].keys
    }

    /// The bare words that may follow the operands.
    pub fn switches(self) -> &'static [&'static str] {
        SYNTAX[self as usize].switches
    }

    pub fn is_xbox_only(self) -> bool {
        SYNTAX[self as usize].is_xbox_only
    }

    pub fn exists_on(self, target: Target) -> bool {
        match target {
            Target::Pc => !self.is_xbox_only(),
            Target::XboxOne => !SYNTAX[self as usize].is_pc_only,
        }
    }

    pub fn opens_block(self) -> bool {
        use Keyword::*;
        matches!(self, Execute | Batch | Pass | RenderPass | Repeat | For | Exercise)
    }

    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Barrier | Self::UavBarrier | Self::AliasBarrier) || self.barrier_type().is_some()
    }

    /// `None` unless it starts an enhanced barrier.
    pub fn barrier_type(self) -> Option<BarrierType> {
        BarrierType::ALL.iter().copied().find(|&kind| Self::of_barrier(kind) == self)
    }

    pub fn of_barrier(kind: BarrierType) -> Self {
        match kind {
            BarrierType::Global => Self::GlobalBarrier,
            BarrierType::Texture => Self::TextureBarrier,
            BarrierType::Buffer => Self::BufferBarrier,
        }
    }
}

impl Key {
    /// The keys of an enhanced barrier that take a value for each side.
    pub const SIDED: [Self; 3] = [Self::Sync, Self::Access, Self::Layout];

    pub fn of_value(value: BarrierValue) -> Self {
        match value {
            BarrierValue::Sync(_) => Self::Sync,
            BarrierValue::Access(_) => Self::Access,
            BarrierValue::Layout(_) => Self::Layout,
        }
    }
}
