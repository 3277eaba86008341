//! Clears, draws and the other commands that change pixels.

use super::{Action, Compression, Effort, Ink, Level, Outcome, Rect, Tiles};
use crate::d3d12::{Encodings, State, Usage};
use crate::scenario::{Color, Effects, Work, WorkKind};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::simulate::states::StateTracker;

struct Write {
    ink: Ink,
    /// X, Y, width and height.
    rect: Option<[i64; 4]>,
}

impl Compression {
    pub(super) fn write(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        work: Work,
        states: &StateTracker,
    ) {
        let scenario = context.scenario;
        if self.metadata(scenario, used.resource).is_none() {
            return;
        }
        let &Effects { color, rect, .. } = scenario.effects_of(work);
        let ink = match used.usage {
            _ if matches!(scenario[used.operand].usage, Usage::PassDiscard | Usage::PassDrop) => Ink::Undefined,
            Usage::RenderTarget | Usage::DepthWrite
                if work.kind == WorkKind::RenderPass && scenario[used.operand].usage != Usage::PassClear =>
            {
                return;
            }
            Usage::RenderTarget | Usage::DepthWrite if work.kind.is_draw() => Ink::Draw(color.unwrap_or(Color::Orange)),
            Usage::RenderTarget | Usage::DepthWrite => Ink::Clear(color.unwrap_or(Color::Blue)),
            Usage::Unordered | Usage::CopyDest | Usage::ResolveDest => Ink::Foreign,
            Usage::Discard => Ink::Undefined,
            _ => return,
        };
        let rect = rect.map(|rect| rect.map(|side| scenario.expressions.value(side, &step.scope.variables)));
        let (write, keeps_record) = (Write { ink, rect }, self.record.is_some());
        for (slots, status) in context.slots(used).flat_map(|slots| states.statuses(used.resource, slots)) {
            let state = status.state.unwrap_or(used.usage.state().unwrap_or_default().into());
            self.update(context, (step, used), slots, &mut |level, _, cell| {
                let mut outcome = write.apply(level, state, &mut cell.tiles);
                if keeps_record {
                    let other = write.apply(level, state.access.into(), &mut cell.tiles_without_bits);
                    (outcome.efforts[1], outcome.work) = (other.efforts[0], outcome.work + other.work);
                }
                if write.starts_afresh() {
                    cell.awaits_eliminate = cell.tiles.union().contains(Encodings::FAST_CLEAR);
                }
                Some(outcome)
            });
        }
    }
}

impl Write {
    fn starts_afresh(&self) -> bool {
        matches!((self.ink, self.rect), (Ink::Clear(_), None) | (Ink::Undefined, _))
    }

    fn apply(&self, level: &Level, state: State, tiles: &mut Tiles) -> Outcome {
        let pixels = self.rect.map_or_else(|| level.pixels(), |rect| Rect::clipped(rect, level.size));
        let written = level.metadata.written_in(state);
        let is_fast = matches!((self.ink, self.rect), (Ink::Clear(_), None)) && !written.is_empty();
        // A DCC key can name these colours by itself, so a texture unit needs no clear register for them.
        let is_in_key = level.metadata.has(Encodings::DCC)
            && level.metadata.is_texture_compatible
            && matches!(self.ink, Ink::Clear(Color::Black | Color::White | Color::Transparent));
        let encodings = match self.ink {
            Ink::Foreign => None,
            Ink::Undefined => Some(Encodings::empty()),
            _ if is_fast && !is_in_key => Some(written),
            _ => Some(written - Encodings::FAST_CLEAR),
        };
        let cost = match (self.ink, encodings) {
            (Ink::Undefined, _) | (_, None) => super::Cost::default(),
            (_, Some(encodings)) if is_fast => level.fast_clear_cost(encodings),
            (_, Some(encodings)) => level.write_cost(&pixels, encodings),
        };
        let work = encodings.map_or(0, |encodings| tiles.paint(&pixels.tiles(), &level.pixels().tiles(), encodings));
        let effort = Effort { tiles: pixels.tiles().area(), cost, ..Effort::default() };
        Outcome { action: Action::Write { pixels, ink: self.ink, encodings, is_fast }, efforts: [effort; 2], work }
    }
}
