//! Handles to the things of a scenario, by which findings refer to them.

macro_rules! ids {
    ($($(#[$meta:meta])* $name:ident,)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}

ids! {
    /// One line that declares a resource, or several with `count=` or `buffers=`.
    DeclarationId,
    /// One resource of a declaration.
    ResourceId,
    HeapId,
    /// A queue, or the CPU, which is one more timeline.
    QueueId,
    FenceId,
    /// CPU memory for GDS transfers.
    HostId,
    StatementId,
    /// One mention of a resource in a statement.
    OperandId,
}

impl QueueId {
    pub const CPU: Self = Self(0);
    pub const DIRECT: Self = Self(1);
}
