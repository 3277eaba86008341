//! The rules, and what they find, as data. The words are in `wording`.

mod fault;
mod ids;
mod limits;
mod record;
mod reporter;
mod rule;
pub mod rules;
mod value;
mod value_set;

pub use fault::Fault;
pub use ids::{DeclarationId, FenceId, HeapId, HostId, OperandId, QueueId, ResourceId, StatementId};
pub use limits::{Limit, Limits};
pub use record::{Finding, Focus};
pub use reporter::{Excuse, ExcuseKind, Report, Reporter};
pub use rule::{Basis, Rule, Severity, Signature, Source, Topic};
pub use value::{Arguments, Bytes, Hex, Line, Phrase, Size, Subject, Value};
pub use value_set::ValueSet;
