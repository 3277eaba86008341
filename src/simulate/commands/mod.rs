//! The rules of acceleration structures, work graphs, render passes, sampler feedback, allocators and video commands.
//! Each part exists only in a scenario that has such statements.

mod allocators;
mod backing;
mod dropped;
mod operands;
mod render_pass;
mod structures;

use allocators::Allocators;
use backing::Backing;
use dropped::Dropped;
use render_pass::RenderPass;
use structures::Structures;

use super::context::Context;
use super::states::StateTracker;
use crate::finding::ResourceId;
use crate::scenario::{Command, Scenario, WorkKind};
use crate::schedule::{Step, Use};
use crate::syntax::Keyword;

pub(super) struct Commands {
    structures: Option<Structures>,
    backing: Option<Backing>,
    render_pass: Option<(RenderPass, Dropped)>,
    allocators: Option<Allocators>,
    has_feedback: bool,
}

impl Commands {
    pub fn new(scenario: &Scenario) -> Option<Box<Self>> {
        let has_video = WorkKind::ALL.iter().any(|kind| kind.is_video() && scenario.has(kind.keyword()));
        let commands = Self {
            structures: scenario.has(Keyword::BuildAs).then(Structures::default),
            backing: scenario.has(Keyword::DispatchGraph).then(Backing::default),
            render_pass: scenario.has(Keyword::RenderPass).then(Default::default),
            allocators: scenario.has(Keyword::Allocator).then(Allocators::default),
            has_feedback: scenario.declarations.iter().any(|declaration| declaration.description.format.is_feedback()),
        };
        let Self { structures, backing, render_pass, allocators, has_feedback } = &commands;
        let tracks = structures.is_some() || backing.is_some() || render_pass.is_some() || allocators.is_some();
        (tracks || *has_feedback || has_video).then(|| Box::new(commands))
    }

    /// Before the step changes any state. Adds to `faulty` the resources whose use it rules out.
    #[inline(never)]
    /// Returns the bottom levels that make a traced top level stale, whose hazards are not reported as well.
    pub fn step(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        states: &StateTracker,
        faulty: &mut Vec<ResourceId>,
    ) -> Vec<Use> {
        let mut stale = Vec::new();
        if let Command::Work(work) = *step.command {
            if work.kind.is_video() {
                operands::check_video(context, step, work, faulty);
            }
            if let Some(structures) = &mut self.structures {
                structures.work(context, step, work, &mut stale);
            }
        }
        if self.has_feedback {
            operands::check_feedback(context, step, faulty);
        }
        if let Some(backing) = &mut self.backing {
            backing.step(context, step);
        }
        if let Some((render_pass, dropped)) = &mut self.render_pass {
            render_pass.step(context, step, states);
            dropped.step(context, step);
        }
        if let Some(allocators) = &mut self.allocators {
            allocators.step(context, step);
        }
        stale
    }
}
