//! Hands each step to the trackers that it concerns.

use super::aliasing::Aliasing;
use super::commands::Commands;
use super::compression::{self, Compression};
use super::context::Context;
use super::enhanced::Enhanced;
use super::gds;
use super::lifetime::Lifetimes;
use super::mention::{Ran, note_run};
use super::races::{Effect, Races};
use super::states::{Applied, StateTracker};
use super::uav::UavOrder;
use super::{Trace, Worst, expect};
use crate::d3d12::{Target, Usage};
use crate::finding::rules::StateFault::{ConflictingUses, CopyOntoItself};
use crate::finding::{Finding, Reporter, ResourceId};
use crate::scenario::{Barrier, Command, CpuAccess, Declaration, Scenario, Work, WorkKind};
use crate::schedule::{Machine, Reach, Step, Use};
use crate::syntax::Key;
use crate::validate::command::{self, Binding, Need};
use crate::validate::transfer::Transfer;
use crate::validate::{Part, targets, views};

mod mixed;

pub(super) struct Simulator<'s> {
    scenario: &'s Scenario,
    trace: Option<&'s mut Trace>,
    trackers: Trackers,
}

struct Trackers {
    states: StateTracker,
    enhanced: Option<Box<Enhanced>>,
    races: Option<Races>,
    uav: UavOrder,
    aliasing: Aliasing,
    /// The dependencies that reached every resource.
    global: Vec<Ran>,
    lifetimes: Option<Lifetimes>,
    commands: Option<Box<Commands>>,
    compression: Option<Compression>,
    gds: Option<gds::Collector>,
    /// Scratch space for the running step: what its barrier did, and the resources whose use is in error.
    applied: Vec<Applied>,
    faulty: Vec<ResourceId>,
}

impl<'s> Simulator<'s> {
    pub fn new(scenario: &'s Scenario, reporter: &mut Reporter, mut trace: Option<&'s mut Trace>) -> Self {
        let (keeps_record, is_xbox) = (trace.is_some(), scenario.target == Target::XboxOne);
        let mut states = StateTracker::new(scenario, trace.as_deref_mut());
        let trackers = Trackers {
            enhanced: Enhanced::new(&mut Context { scenario, reporter, trace: trace.as_deref_mut() }, &mut states),
            states,
            races: Races::new(scenario),
            uav: UavOrder::default(),
            aliasing: Aliasing::new(scenario),
            global: Vec::new(),
            lifetimes: Lifetimes::new(scenario),
            commands: Commands::new(scenario),
            compression: is_xbox.then(|| Compression::new(scenario, keeps_record)),
            gds: is_xbox.then(|| gds::Collector::new(scenario, keeps_record)).flatten(),
            applied: Vec::new(),
            faulty: Vec::new(),
        };
        Self { scenario, trace, trackers }
    }

    pub fn finish(self, reporter: &mut Reporter) -> (compression::Record, gds::Record) {
        let context = &mut Context { scenario: self.scenario, reporter, trace: self.trace };
        let gds = self.trackers.gds.and_then(|gds| gds.finish(context)).unwrap_or_default();
        if !context.reporter.is_stopped() {
            self.trackers.states.finish(context);
            self.trackers.enhanced.into_iter().for_each(|enhanced| enhanced.finish(context));
        }
        (self.trackers.compression.and_then(|compression| compression.record).unwrap_or_default(), gds)
    }
}

impl Machine for Simulator<'_> {
    fn run(&mut self, step: &Step<'_>, reporter: &mut Reporter) {
        self.trace.iter_mut().for_each(|trace| trace.began(step));
        self.trackers.run(&mut Context { scenario: self.scenario, reporter, trace: self.trace.as_deref_mut() }, step);
    }
}

impl Trackers {
    #[inline]
    fn run(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        if let Command::Work(work) = *step.command
            && let Some(finding) = step.refusal(context.scenario, work)
        {
            return context.reporter.report(finding.on(step.span).queue(step.timeline));
        }
        self.faulty.clear();
        self.states.begin(step);
        if let Some(lifetimes) = self.lifetimes.as_mut().filter(|_| step.is_numbered) {
            lifetimes.step(context, step);
        }
        if let Some(commands) = &mut self.commands {
            for bottom in commands.step(context, step, &self.states, &mut self.faulty) {
                self.uav.forget(bottom.resource);
                if let Some(enhanced) = &mut self.enhanced {
                    enhanced.forget(context, step, &bottom, &mut self.states);
                }
            }
        }
        if self.enhanced.is_some() {
            self.begin_mixed(context, step);
        }
        match *step.command {
            Command::Barrier(barrier) => self.transition(context, step, barrier),
            Command::Enhanced(kind, _) => self.enhanced_barrier(context, step, kind),
            Command::Work(work) => self.work(context, step, work),
            Command::UavBarrier => self.order(context, step, command::check_uav_barrier),
            Command::AliasBarrier => self.order(context, step, command::check_alias_barrier),
            Command::Present => self.outside_access(context, step, None),
            Command::Cpu(access) => self.outside_access(context, step, Some(access)),
            Command::End { .. } => {
                self.states.decay(context, step);
                self.order(context, step, |_| None);
            }
            Command::Expect(index) => {
                let claims = &context.scenario.expectations[index as usize].claims;
                for claim in claims.iter().filter(|claim| matches!(claim.key, Key::State | Key::Layout)) {
                    expect::check(&self.states, context, step, claim);
                }
            }
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => {}
            Command::Batch | Command::List | Command::Signal(_) | Command::Wait(_) => {}
            Command::Release | Command::ResetAllocator | Command::Gds(_) => {}
        }
        if let Some(compression) = &mut self.compression {
            compression.step(context, step, &self.states, &self.faulty);
        }
        if let Some(gds) = &mut self.gds {
            gds.step(context, step);
        }
    }

    #[inline(never)]
    fn transition(&mut self, context: &mut Context<'_>, step: &Step<'_>, barrier: Barrier) {
        for used in step.uses {
            self.applied.clear();
            let is_followed = self.races.is_some() || self.compression.is_some() || self.uav.tracks(used.resource);
            self.states.transition(context, step, used, barrier, is_followed.then_some(&mut self.applied));
            for applied in &self.applied {
                self.uav.transition(used.resource, applied);
                if let Some(races) = &mut self.races {
                    races.access(context, step, used, applied.slots.clone(), Effect::Transition);
                }
            }
            if let Some(compression) = &mut self.compression {
                compression.transition(context, step, used, &self.applied);
            }
            if let Some(gds) = &mut self.gds {
                gds.transition(&self.applied);
            }
        }
    }

    /// A command that orders work and changes no state. `check` judges each resource that it names.
    #[inline(never)]
    fn order(&mut self, context: &mut Context<'_>, step: &Step<'_>, check: fn(&Declaration) -> Option<Finding>) {
        if (self.uav.tracks_any() || self.aliasing.tracks_any())
            && let Some(dependency) = step.dependency(context.scenario)
        {
            if dependency.reach == Reach::Everything {
                note_run(&mut self.global, step, dependency);
            }
            for used in step.uses.iter().filter(|used| dependency.reaches(used)) {
                self.uav.order(step, used, dependency);
                self.aliasing.order(context.scenario, step, used, dependency);
            }
        }
        for used in step.uses {
            if let Some(finding) = check(&context.scenario[used.resource]) {
                context.fault(step, used, finding);
            }
        }
    }

    #[inline(never)]
    fn work(&mut self, context: &mut Context<'_>, step: &Step<'_>, work: Work) {
        let scenario = context.scenario;
        self.find_conflicts(context, step, work);
        let conflicts = self.faulty.len();
        for (index, used) in step.uses.iter().enumerate() {
            let binding @ Binding { declaration, need, .. } = step.binding(scenario, work, index);
            // A resource reports one error a command, but its other uses still promote it or are forgiven.
            if step.inherits(used) {
                self.access(context, step, used, work, None);
            } else if !self.faulty[..conflicts].contains(&used.resource) {
                let is_reported = self.faulty.contains(&used.resource);
                let is_faulty = match binding.check() {
                    Some(finding) => {
                        if !is_reported {
                            context.fault(step, used, finding);
                        }
                        true
                    }
                    None if declaration.is_staging() && self.enhanced.is_none() => false,
                    None => {
                        let misuse = views::check(scenario, used.usage, declaration).or_else(|| {
                            command::check_back_buffer_queue(scenario, declaration, used.usage, step.timeline)
                        });
                        if let Some(finding) = misuse {
                            context.fault(step, used, finding);
                        }
                        let worst = self.access(context, step, used, work, need);
                        !is_reported && worst.report(context, step, used)
                    }
                };
                if is_faulty {
                    self.faulty.push(used.resource);
                }
            }
            context.reporter.spend(self.faulty.len() / 16);
            if let Some(finding) = binding.check_transfer() {
                context.fault(step, used, finding);
            }
            self.race(context, step, used, Effect::of(used.usage, work.surely_overwrites(&scenario[used.operand])));
            if self.enhanced.is_none() {
                self.uav.access(context, step, used, &self.global, false);
            }
            let is_live = |resource: ResourceId| {
                scenario[resource].span < step.span
                    && self.lifetimes.as_ref().is_none_or(|lifetimes| !lifetimes.is_released(resource))
            };
            if self.aliasing.tracks_any() {
                let initializes = work.initializes(&scenario[used.operand]);
                self.aliasing.access(context, step, used, initializes, &self.global, self.enhanced.as_deref());
                self.aliasing.check_address(context, step, used, &is_live);
            }
        }
        if step.uses.len() > 1 {
            compare_uses(context, step, work);
        }
    }

    #[inline(always)]
    fn access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        work: Work,
        need: Option<Need>,
    ) -> Worst {
        match self.enhanced {
            None => self.states.access(context, step, used, need),
            Some(_) => self.mixed_access(context, step, used, work, need),
        }
    }

    /// One command cannot write a subresource and use it in any other way.
    #[inline]
    fn find_conflicts(&mut self, context: &mut Context<'_>, step: &Step<'_>, work: Work) {
        if matches!(step.uses, [_] | []) || matches!(step.uses, [first, second] if first.resource != second.resource) {
            return;
        }
        for written in step.uses.iter().filter(|used| used.usage.writes()) {
            context.reporter.spend(step.uses.len() / 8);
            if !context.reporter.may_continue(step.span) {
                return;
            }
            let clashes = |other: &&Use| {
                // The start of a render pass answers for clashes among its targets.
                !(step.inherits(written) && step.inherits(other))
                    && other.resource == written.resource
                    && other.usage != written.usage
                    && other.usage.state() != written.usage.state()
                    && other.subresources.intersection(written.subresources).is_some()
            };
            // The enhanced rules may allow a read beside the write, but never a second write.
            let writer =
                self.enhanced.as_ref().and_then(|_| step.uses.iter().filter(clashes).find(|it| it.usage.writes()));
            if let Some(other) =
                writer.or_else(|| step.uses.iter().find(clashes)).filter(|_| !self.faulty.contains(&written.resource))
            {
                let fault = if work.kind == WorkKind::Copy { CopyOntoItself } else { ConflictingUses(written.usage) };
                let subresources = other.subresources.intersection(written.subresources).unwrap_or(other.subresources);
                let other = Use { subresources, ..*other };
                if !self.judges_conflict(context, step, &other, work, written.usage) {
                    context.fault(step, &other, Finding::new(fault));
                    self.faulty.push(written.resource);
                }
            }
        }
    }

    /// A present, or an access by the CPU. Both want a texture in exactly `COMMON`.
    #[inline(never)]
    fn outside_access(&mut self, context: &mut Context<'_>, step: &Step<'_>, access: Option<CpuAccess>) {
        for used in step.uses {
            let declaration = &context.scenario[used.resource];
            if let Some(finding) = command::check_outside_access(access, declaration) {
                context.fault(step, used, finding);
                self.faulty.push(used.resource);
                continue;
            }
            if let Some(finding) = access.and_then(|access| command::check_mapping(access, declaration)) {
                context.fault(step, used, finding);
            }
            let may_be_buffer =
                declaration.description.is_buffer() || (used.usage == Usage::Cpu && !declaration.is_described());
            if !may_be_buffer && self.lacks_common(context, step, used, access.is_some_and(CpuAccess::writes)) {
                self.faulty.push(used.resource);
            }
            let effect = if access.is_some_and(CpuAccess::writes) { Effect::Write } else { Effect::Read };
            self.race(context, step, used, effect);
        }
    }

    #[inline]
    fn race(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, effect: Effect) {
        if let Some(races) = &mut self.races {
            context.slots(used).for_each(|slots| races.access(context, step, used, slots, effect));
        }
    }
}

/// Holds the two ends of a transfer, or the targets of a draw, against each other.
fn compare_uses(context: &mut Context<'_>, step: &Step<'_>, work: Work) {
    let scenario = context.scenario;
    let find = |usage| step.uses.iter().find(|used| used.usage == usage);
    let part = |used: &Use| Part::of(scenario, used.subject());
    let transfer = |from, to| {
        let (source, written) = (part(find(from)?)?, find(to)?);
        Some((written, Transfer { scenario, source, destination: part(written)? }))
    };
    if work.kind == WorkKind::Copy
        && let Some((written, copy)) = transfer(Usage::CopySource, Usage::CopyDest)
        && let Some(finding) = copy.check_copy(work.is_partial)
    {
        context.fault(step, written, finding);
    } else if work.kind == WorkKind::Resolve
        && let Some((written, resolve)) = transfer(Usage::ResolveSource, Usage::ResolveDest)
        && let Some(finding) = resolve.check_resolve()
    {
        context.fault(step, written, finding);
    } else if (work.kind.is_draw() || work.kind == WorkKind::RenderPass)
        && step.scope.render_pass.is_none()
        && let Some(first) = find(Usage::RenderTarget).and_then(part)
    {
        for used in step.uses {
            let is_depth = matches!(used.usage, Usage::DepthWrite | Usage::DepthRead);
            let is_other_target = is_depth || (used.usage == Usage::RenderTarget && used.subject() != first.subject);
            if is_other_target
                && let Some(finding) = part(used).and_then(|target| targets::check(first, target, is_depth))
            {
                context.fault(step, used, finding);
            }
        }
    }
}
