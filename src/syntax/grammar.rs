//! The statements of the language and the keys of each: one table for the parser, completion and the manual.

use crate::d3d12::choices;

choices! {
    pub enum Keyword {
        Barrier = "barrier",
        Copy = "copy",
        Draw = "draw",
        Dispatch = "dispatch",
        ClearRtv = "clear_rtv",
        ClearDsv = "clear_dsv",
        ClearUav = "clear_uav",
        Discard = "discard",
        Resolve = "resolve",
        ResolveQuery = "resolve_query",
        BuildAs = "build_as",
        UavBarrier = "uav_barrier",
        AliasBarrier = "alias_barrier",
        Batch = "batch",
        List = "list",
        Pass = "pass",
        Execute = "execute",
        Signal = "signal",
        Wait = "wait",
        Present = "present",
        Map = "map",
        WriteSubresource = "write_subresource",
        ReadSubresource = "read_subresource",
        Release = "release",
        Repeat = "repeat",
        For = "for",
        Expect = "expect",
        Allow = "allow",
        ExpectFault = "expect_fault",
        Texture = "texture",
        Buffer = "buffer",
        Swapchain = "swapchain",
        Resource = "resource",
        Heap = "heap",
        Queue = "queue",
        Target = "target",
        Console = "console",
        Feature = "feature",
        Version = "d3ds",
        Host = "host",
        Timing = "timing",
        WriteGds = "write_gds",
        ReadGds = "read_gds",
        InsertFence = "insert_fence",
        WaitFence = "wait_fence",
        WaitIdle = "wait_idle",
        FlushL2 = "flush_l2",
        CpuWrite = "cpu_write",
        CpuFree = "cpu_free",
        Exercise = "exercise",
        Goal = "goal",
        Hint = "hint",
    }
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
        use Keyword::*;
        match self {
            Version | Target | Console | Feature | Heap | Buffer | Texture | Swapchain | Resource | Queue | Host
            | Exercise => Place::TopLevel,
            Execute | Signal | Wait | Present | Map | WriteSubresource | ReadSubresource | Release | Repeat => {
                Place::Cpu
            }
            Barrier | UavBarrier | AliasBarrier | Batch | List | Draw | Dispatch | ClearRtv | ClearDsv | ClearUav
            | Discard | Copy | Resolve | ResolveQuery | BuildAs | WriteGds | ReadGds | InsertFence | WaitFence
            | WaitIdle | FlushL2 => Place::CommandList,
            Pass | For | Expect | Allow | ExpectFault | Timing | CpuWrite | CpuFree => Place::Anywhere,
            Goal | Hint => Place::Exercise,
        }
    }

    pub fn opens_block(self) -> bool {
        matches!(self, Self::Execute | Self::Batch | Self::Pass | Self::Repeat | Self::For | Self::Exercise)
    }

    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Barrier | Self::UavBarrier | Self::AliasBarrier)
    }

    pub fn is_xbox_only(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Console
                | Host
                | Timing
                | WriteGds
                | ReadGds
                | InsertFence
                | WaitFence
                | WaitIdle
                | FlushL2
                | CpuWrite
                | CpuFree
        )
    }

    pub fn keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Self::Draw => &[
                Rtv,
                Dsv,
                DsvRead,
                Ps,
                Vs,
                Uav,
                Vb,
                Ib,
                Cbv,
                So,
                Indirect,
                Predicate,
                ShadingRate,
                As,
                Cmask,
                Htile,
                Rect,
                Color,
                Ticks,
            ],
            Self::Dispatch => &[Srv, Uav, Cbv, Indirect, Predicate, As, Cmask, Htile, Ticks],
            Self::ClearRtv | Self::ClearDsv | Self::ClearUav => &[Color, Rect],
            Self::Discard => &[Rect],
            Self::BuildAs => &[Scratch, Input, As],
            Self::Texture => &[
                Format, Size, Dimension, Mips, Array, Samples, Layout, Flags, State, Heap, HeapFlags, Offset,
                Alignment, Count,
            ],
            Self::Buffer => &[Size, Flags, State, Heap, HeapFlags, Offset, Alignment, Count],
            Self::Swapchain => &[Format, Size, Buffers, Queue],
            Self::Resource => &[State],
            Self::Heap => &[Type, Flags, Size, Alignment],
            Self::Host | Self::CpuWrite => &[Values],
            Self::Timing => &[Distance, Land],
            Self::WriteGds | Self::ReadGds => &[Op],
            Self::Expect => &[State, Compression, ClearedTiles, Passes, Read, Seen, Verdict, Word],
            Self::Exercise => &[Edit],
            Self::Goal => {
                &[Warnings, Advice, Barriers, Calls, Passes, Bytes, CpuWaits, Waits, Flushes, Changes, Overlap]
            }
            _ => &[],
        }
    }

    /// The bare words that may follow the operands.
    pub fn switches(self) -> &'static [&'static str] {
        match self {
            Self::Barrier => &["begin", "end"],
            Self::Copy => &["region"],
            Self::Map => &["read", "write"],
            Self::Texture | Self::Buffer => &["reserved"],
            Self::Host => &["gpu_mapped"],
            _ => &[],
        }
    }

    /// What follows the keyword, in outline.
    pub fn form(self) -> &'static str {
        use Keyword::*;
        match self {
            Barrier => "RESOURCE BEFORE -> AFTER",
            Copy | Resolve => "SOURCE -> DESTINATION",
            Draw => "rtv=TARGET ps=TEXTURE",
            Dispatch => "srv=INPUT uav=OUTPUT",
            ClearRtv | ClearDsv | ClearUav | Discard | UavBarrier | Map | WriteSubresource | ReadSubresource
            | Release => "RESOURCE",
            ResolveQuery => "-> BUFFER",
            BuildAs => "STRUCTURE scratch=BUFFER input=BUFFER",
            AliasBarrier => "OLD -> NEW",
            Batch => "{",
            List | WaitIdle | FlushL2 => "",
            Pass => "NAME {",
            Execute => "QUEUE {",
            Signal | Wait => "QUEUE FENCE VALUE",
            Present => "SWAPCHAIN",
            Repeat => "FRAMES {",
            For => "NAME in FIRST..LAST {",
            Expect => "RESOURCE state=STATE",
            Allow | ExpectFault => "RULE",
            Texture => "NAME format=FORMAT size=WxH flags=FLAGS state=STATE",
            Buffer => "NAME size=BYTES flags=FLAGS heap=TYPE",
            Swapchain | Resource | CpuFree => "NAME",
            Heap => "NAME type=TYPE size=BYTES",
            Queue => "NAME direct|compute|copy",
            Target => "pc|xbox-one",
            Console => "one|one-x",
            Feature => "NAME=VALUE",
            Version => "1",
            Host | CpuWrite => "NAME values=1,2,3",
            Timing => "distance=TICKS land=TICKS",
            WriteGds => "SOURCE -> gds[WORD]",
            ReadGds => "gds[WORD] -> DESTINATION",
            InsertFence | WaitFence => "FENCE",
            Exercise => "edit=STATEMENTS {",
            Goal => "warnings=0 barriers<=2",
            Hint => "\"TEXT\"",
        }
    }
}
