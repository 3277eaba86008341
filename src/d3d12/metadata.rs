use bitflags::bitflags;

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
