//! Gives numbers to fence values that the code holds in variables.

use rustc_hash::FxHashMap;

use crate::import::code::machine::{Action, Index, Name, Recording};
use crate::syntax::Keyword;

#[derive(Default)]
struct Fence<'r> {
    /// Some value is not a number, so signals are numbered in order instead.
    is_symbolic: bool,
    highest_written: i64,
    /// The highest number given to a signal so far.
    signals: i64,
    numbers: FxHashMap<&'r Index, i64>,
}

pub struct Fences<'r>(FxHashMap<&'r Name, Fence<'r>>);

impl<'r> Fences<'r> {
    pub fn new(recording: &'r Recording) -> Self {
        let mut fences: FxHashMap<&Name, Fence<'_>> = FxHashMap::default();
        for event in &recording.events {
            if let Action::Fence { keyword, fence, value, .. } = &event.action {
                let fence = fences.entry(fence).or_default();
                fence.is_symbolic |= matches!(value, Index::Symbolic(_));
                if let (Keyword::Signal, &Index::Known(value)) = (keyword, value) {
                    fence.highest_written = fence.highest_written.max(value);
                }
            }
        }
        Self(fences)
    }

    /// `None` for a wait whose signal is not in the code.
    pub fn number(&mut self, keyword: Keyword, is_cpu: bool, fence: &Name, value: &'r Index) -> Option<i64> {
        let fence = self.0.get_mut(fence)?;
        match (keyword, value) {
            (Keyword::Signal, &Index::Known(value)) if !fence.is_symbolic => {
                fence.signals = fence.signals.max(value);
                Some(value)
            }
            // The CPU may set its event before the signal and wait for it later, where we cannot see.
            (_, &Index::Known(value)) if !fence.is_symbolic => {
                (value <= if is_cpu { fence.signals } else { fence.highest_written }).then_some(value)
            }
            (Keyword::Signal, _) => {
                fence.signals += 1;
                fence.numbers.insert(value, fence.signals);
                Some(fence.signals)
            }
            // A value under another name is taken to be the latest, which cannot cause a false race.
            _ => fence.numbers.get(value).copied().or((fence.signals > 0).then_some(fence.signals)),
        }
    }
}
