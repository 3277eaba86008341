//! What one step did, and why.

use super::{Sentence, Wording, compression, gds};
use crate::d3d12::{State, Usage};
use crate::finding::{QueueId, Subject, Value};
use crate::scenario::{Barrier, Before, Command, Half};
use crate::schedule::Use;
use crate::simulate::{Analysis, Cause, Decay, StateChange, Status, TraceStep};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StepStory {
    pub headline: Sentence,
    /// What no line of the text shows: promotion, decay, decompression.
    pub details: Vec<Sentence>,
}

/// The catalogue has `as/KEY` for the name of the use, and `does/KEY` for what a shader or a build does with it.
pub fn usage_key(usage: Usage) -> &'static str {
    match usage {
        Usage::RenderTarget => "rtv",
        Usage::DepthWrite => "dsv",
        Usage::DepthRead => "dsv-read",
        Usage::PixelShader => "ps",
        Usage::NonPixelShader => "srv",
        Usage::Unordered => "uav",
        Usage::VertexBuffer => "vb",
        Usage::IndexBuffer => "ib",
        Usage::ConstantBuffer => "cbv",
        Usage::StreamOutput => "so",
        Usage::Indirect => "indirect",
        Usage::Predicate => "predicate",
        Usage::ShadingRate => "shading-rate",
        Usage::StructureRead => "structure",
        Usage::StructureBuild => "build",
        Usage::Scratch => "scratch",
        Usage::BuildInput => "input",
        Usage::CopySource | Usage::GdsSource => "copy-source",
        Usage::CopyDest | Usage::GdsDest => "copy-dest",
        Usage::ResolveSource => "resolve-source",
        Usage::ResolveDest => "resolve-dest",
        Usage::Discard => "discard",
        Usage::Cmask | Usage::Htile => "metadata",
        Usage::Present => "present",
        Usage::Cpu => "cpu",
        Usage::BottomLevel => "bottom-level",
        Usage::UpdateSource => "update-source",
        Usage::CompactSource => "compact-source",
        Usage::PostbuildInfo => "info",
        Usage::ShaderTable => "table",
        Usage::Records => "records",
        Usage::Backing => "backing",
        Usage::BackingReset => "backing-reset",
        Usage::Immediate => "immediate",
        Usage::PassClear => "pass-clear",
        Usage::PassDiscard => "pass-discard",
        Usage::PassDrop => "pass-drop",
        Usage::PassResolve => "pass-resolve",
        Usage::DecodeBitstream => "bitstream",
        Usage::DecodeReference => "decode-reference",
        Usage::DecodeOutput => "decode-output",
        Usage::DecodeRecon => "decode-recon",
        Usage::ProcessInput => "process-input",
        Usage::ProcessOutput => "process-output",
        Usage::EncodeInput => "encode-input",
        Usage::EncodeReference => "encode-reference",
        Usage::EncodeRecon => "encode-recon",
        Usage::EncodeBitstream => "encoded",
        Usage::MetadataSource => "metadata-source",
        Usage::MetadataDest => "metadata-dest",
        Usage::Named | Usage::AliasBefore | Usage::AliasAfter => "named",
    }
}

/// Groups items by key, in the order in which the keys first appear.
pub(super) fn grouped<K: PartialEq>(items: impl Iterator<Item = (K, Subject)>) -> Vec<(K, Vec<Subject>)> {
    const MOST_GROUPS: usize = 16;
    let mut groups: Vec<(K, Vec<Subject>)> = Vec::new();
    for (key, subject) in items {
        if let Some(group) = groups.iter_mut().find(|group| group.0 == key) {
            group.1.push(subject);
        } else if groups.len() < MOST_GROUPS {
            groups.push((key, vec![subject]));
        }
    }
    groups
}

/// The first change that a legacy barrier makes, once it has taken its subresources over from the enhanced rules.
pub(super) fn first_transition(analysis: &Analysis, number: u32) -> Option<&StateChange> {
    let is_own = |change: &&StateChange| change.after.origin.step == number || change.after.split.is_some();
    analysis.trace.changes(number).iter().find(|change| !analysis.scenario.is_enhanced() || is_own(change))
}

impl Wording<'_> {
    pub fn step(&self, analysis: &Analysis, number: u32) -> StepStory {
        let Some(step) = analysis.trace.step(number) else {
            let key = match analysis.trace.last_step() {
                0 => "step/nothing",
                _ if analysis.scenario.is_enhanced() => "step/start-enhanced",
                _ => "step/start",
            };
            return StepStory { headline: self.sentence(key, &[]), details: Vec::new() };
        };
        let mut sentences = Vec::from_iter(self.headline(analysis, number, step));
        sentences.extend(self.promises(analysis, number));
        sentences.extend(self.handovers(analysis, number));
        sentences.extend(gds::step(self, analysis, number));
        sentences.extend(self.implicit_changes(analysis, number));
        sentences.extend(compression::step(self, analysis, number));
        let mut sentences = sentences.into_iter();
        StepStory { headline: sentences.next().unwrap_or_default(), details: sentences.collect() }
    }

    /// How a subresource came by its state: "The barrier on line 7 set that state."
    pub fn origin(&self, analysis: &Analysis, resource: crate::finding::ResourceId, status: &Status) -> Sentence {
        let (scenario, origin) = (&analysis.scenario, status.split.map_or(status.origin, |split| split.begun));
        let key = match status.split {
            Some(_) => "origin/split",
            None if status.kind().is_none() && scenario.is_enhanced() => "origin/unknown",
            None => status.phrase(scenario, resource),
        };
        self.sentence(key, &[("cause", Value::Line(origin.span(scenario, resource)))])
    }

    pub fn subjects(&self, subjects: impl IntoIterator<Item = Subject>) -> Sentence {
        self.list(subjects.into_iter().map(|subject| self.value(subject)))
    }

    fn headline(&self, analysis: &Analysis, number: u32, step: &TraceStep) -> Option<Sentence> {
        let (scenario, uses) = (&analysis.scenario, analysis.trace.uses(number));
        let with_usage = |usage| self.subjects(uses.iter().filter(|used| used.usage == usage).map(Use::subject));
        let mut values = vec![("queue", step.timeline.into())];
        let mut parts = vec![("resources", self.subjects(uses.iter().map(Use::subject)))];
        let key = match scenario[step.statement].command {
            Command::Barrier(barrier) => return Some(self.barrier(analysis, number, barrier)),
            Command::Enhanced(kind, _) => return Some(self.enhanced_barrier(analysis, number, step, kind)),
            Command::UavBarrier if uses.is_empty() => "step/uav-barrier-all",
            Command::UavBarrier => "step/uav-barrier",
            Command::AliasBarrier => {
                parts.push(("new", with_usage(Usage::AliasAfter)));
                if uses.iter().any(|used| used.usage == Usage::AliasAfter) { "step/alias" } else { "step/alias-all" }
            }
            Command::Work(work) => return Some(self.work(scenario, step, work.kind, uses)),
            Command::ResetAllocator => {
                values.push(("allocator", Value::Quote(scenario.allocator_of(step.statement)?.span)));
                "step/reset-allocator"
            }
            command @ (Command::Signal(sync) | Command::Wait(sync)) => {
                let fence = step.fence?;
                values.extend([("fence", sync.fence.into()), ("value", fence.value.into())]);
                let signal = fence.released_by.and_then(|signal| analysis.trace.step(signal));
                values.extend(signal.map(|signal| ("cause", Value::Line(scenario[signal.statement].span))));
                values.extend(signal.map(|signal| ("other_queue", signal.timeline.into())));
                match (command, step.timeline == QueueId::CPU) {
                    (Command::Signal(_), true) => "step/cpu-signal",
                    (Command::Signal(_), false) => "step/signal",
                    _ if fence.value == 0 => "step/wait-zero",
                    _ if signal.is_none() => "step/wait-hangs",
                    (_, true) => "step/cpu-wait",
                    (_, false) => "step/wait",
                }
            }
            Command::Present => "step/present",
            Command::Cpu(access) if access.writes() => "step/cpu-write",
            Command::Cpu(crate::scenario::CpuAccess::Map) => "step/map",
            Command::Cpu(_) => "step/cpu-read",
            Command::Release => "step/release",
            Command::End { .. } if scenario.is_enhanced() => "step/end-enhanced",
            Command::End { .. } if analysis.trace.changes(number).is_empty() => "step/end-unchanged",
            Command::End { .. } => "step/end",
            // GDS has sentences of its own, and the others are no steps.
            Command::Gds(_) | Command::Expect(_) | Command::Batch | Command::List => return None,
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => {
                return None;
            }
        };
        Some(self.compound(key, &values, &parts))
    }

    fn barrier(&self, analysis: &Analysis, number: u32, barrier: Barrier) -> Sentence {
        let (uses, change) = (analysis.trace.uses(number), first_transition(analysis, number));
        let target = analysis.scenario.target;
        let before = barrier.written_before(target).or_else(|| change?.before.state);
        let after = barrier.written_after(target).unwrap_or_default();
        let key = match change {
            None if barrier.before == Before::Tracked => "step/barrier-idle",
            None => "step/barrier-refused",
            Some(change) if change.after.state.is_none() => "step/barrier-invalid",
            Some(_) if barrier.half == Half::Begin => "step/barrier-begin",
            Some(_) if barrier.half == Half::End => "step/barrier-end",
            Some(_) if before.is_none() => "step/barrier-to",
            Some(_) => "step/barrier",
        };
        let mut values = vec![("before", before.unwrap_or_default().into()), ("after", after.into())];
        values.extend(uses.first().map(|used| ("resource", used.resource.into())));
        let is_presented = uses.first().is_some_and(|used| analysis.scenario[used.resource].is_swapchain());
        let parts = [
            ("resources", self.subjects(uses.iter().map(Use::subject))),
            ("purpose", self.purpose(after, is_presented)),
        ];
        self.compound(key, &values, &parts)
    }

    fn purpose(&self, after: State, is_presented: bool) -> Sentence {
        if after.access.is_common() {
            return self.sentence(if is_presented { "for/PRESENT" } else { "for/COMMON" }, &[]);
        }
        self.purposes(&mut after.access.iter_names().map(|(name, _)| name))
    }

    /// What states or accesses with these names are for.
    pub(super) fn purposes(&self, names: &mut dyn Iterator<Item = &str>) -> Sentence {
        let key = |name| if str::starts_with(name, "VIDEO") { "for/VIDEO".into() } else { ["for/", name].concat() };
        self.list(names.map(|name| self.sentence(&key(name), &[])))
    }

    fn implicit_changes(&self, analysis: &Analysis, number: u32) -> Vec<Sentence> {
        let describe = |change: &StateChange| {
            let key = match change.after.origin.cause {
                _ if change.after.origin.step != number => return None,
                Cause::Promotion if change.before.origin.cause == Cause::Promotion => "step/widened",
                Cause::Promotion => "step/promoted",
                Cause::Decay(Decay::Loose) => "step/decayed",
                Cause::Decay(Decay::CopyQueue) => "step/copy-decayed",
                Cause::Decay(Decay::Promoted) => "step/promoted-decayed",
                Cause::Creation | Cause::Barrier | Cause::EndOfSubmission => return None,
            };
            let subresources = analysis.scenario[change.resource].shape.boxes(change.slots.clone()).next()?;
            Some(((key, change.after.state?), Subject { resource: change.resource, subresources }))
        };
        let groups = grouped(analysis.trace.changes(number).iter().filter_map(describe));
        let tell = |((key, state), subjects): ((&str, State), Vec<Subject>)| {
            self.compound(key, &[("after", state.into())], &[("resources", self.subjects(subjects))])
        };
        groups.into_iter().map(tell).collect()
    }
}
