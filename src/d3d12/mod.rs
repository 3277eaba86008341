//! Facts about Direct3D 12, as tables, per target.

mod api;
mod choice;
mod constants;
mod description;
mod device;
mod enhanced;
mod flags;
mod formats;
mod gds;
mod messages;
mod metadata;
mod size;
mod states;
mod subresources;
mod target;
mod usage;

pub use api::Api;
pub use choice::Choice;
pub(crate) use choice::choices;
pub use constants::{Constant, Family};
pub use description::{Description, HeapDescription, HeapType, Layout, Surface};
pub use device::{Device, Feature, FeatureKind, Level};
pub use enhanced::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, Side, SyncScopes,
};
pub use flags::{BuildFlags, HeapFlags, ResourceFlags};
pub use formats::{Format, Support};
pub use gds::{GDS_WORDS, GdsOperation, GdsTransfer, GdsValue, ReadMoment, Verdict};
pub use messages::{MESSAGES, all_messages, message_name};
pub use metadata::{Client, Encodings, Metadata, Passes, TILE};
pub use size::{Dimension, KB, MB, spell_size};
pub use states::{Preserve, State, States};
pub use subresources::{Shape, Slots, Subresource, SubresourceBox};
pub use target::{Console, QueueKind, Target};
pub use usage::Usage;
