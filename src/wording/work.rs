//! What a command of the GPU did with its resources.

use super::steps::{grouped, usage_key};
use super::{Sentence, Wording};
use crate::d3d12::{Choice, Usage};
use crate::finding::Value;
use crate::scenario::{Scenario, WorkKind};
use crate::schedule::Use;
use crate::simulate::TraceStep;

impl Wording<'_> {
    pub(super) fn work(&self, scenario: &Scenario, step: &TraceStep, kind: WorkKind, uses: &[Use]) -> Sentence {
        use WorkKind::*;
        let keyword = kind.keyword().name();
        let work = match scenario.command_name(step.statement) {
            Some(name) if kind == RenderPass => self.sentence("work/named-pass", &[("name", Value::Quote(name))]),
            Some(name) => self.sentence("work/named", &[("name", Value::Quote(name))]),
            None => self.sentence(&["work/", keyword].concat(), &[]),
        };
        if kind == RenderPass {
            let key = if step.render_pass == Some(step.statement) { "step/pass-ends" } else { "step/pass-begins" };
            // Its operands say what it does to each target.
            let key_of = |used: &Use| match scenario[used.operand].usage {
                usage if usage.is_target() => "pass-target",
                usage => usage_key(usage),
            };
            return self.deeds(self.compound(key, &[], &[("work", work.clone())]), work, uses, &key_of);
        }
        let (Some(first), Some(last)) = (uses.first(), uses.last()) else {
            return self.compound("step/idle", &[], &[("work", work)]);
        };
        if !matches!(kind, ClearRtv | ClearDsv | ClearUav | Discard | Copy | Resolve | ResolveQuery) {
            return self.deeds(Sentence::default(), work, uses, &|used| usage_key(used.usage));
        }
        let transcodes = first.usage == Usage::ResolveSource
            && uses.iter().any(|used| scenario[used.resource].description.format.is_feedback());
        let key = if transcodes { "step/transcode".into() } else { ["step/", keyword].concat() };
        let ends = [("first", first.subject().into()), ("last", last.subject().into())];
        self.compound(&key, &ends, &[("work", work), ("resources", self.subjects(uses.iter().map(Use::subject)))])
    }

    /// Adds a sentence for each kind of use. Only the first sentence of the story names the `work`.
    fn deeds(
        &self,
        mut story: Sentence,
        work: Sentence,
        uses: &[Use],
        key_of: &dyn Fn(&Use) -> &'static str,
    ) -> Sentence {
        for (key, subjects) in grouped(uses.iter().map(|used| (key_of(used), used.subject()))) {
            let work = if story.0.is_empty() { work.clone() } else { self.sentence("work/same", &[]) };
            let parts = [("work", work), ("resources", self.subjects(subjects))];
            story = story.then(self.compound(&["does/", key].concat(), &[], &parts));
        }
        story
    }
}
