//! From text to `Scenario`, in one pass. A statement that cannot be read is reported and costs only itself.

mod allocators;
mod arguments;
mod blocks;
mod commands;
mod enhanced;
mod exercise;
mod existing;
mod expect;
mod gds;
mod integers;
mod names;
mod operands;
mod repeats;
mod resources;
mod settings;
mod spelling;
mod values;
mod work;

pub use work::{usage_in, usage_of};

use arguments::Arguments;
use blocks::Block;
use existing::Evidence;
use names::Names;
use repeats::Repeats;
use rustc_hash::FxHashMap;
use spelling::Spelling;

use super::{Command, Queue, Scenario, Statement};
use crate::d3d12::{Choice, QueueKind, State, Target};
use crate::finding::rules::LanguageFault::{self, NoKeyword, NotText, UnknownStatement};
use crate::finding::{Excuse, Finding, Limit, Limits, OperandId, QueueId, Reporter, StatementId, rules};
use crate::syntax::{self, Keyword, Parser, Span, TokenKind, suggest};

impl Scenario {
    pub fn read(text: String, reporter: &mut Reporter) -> Self {
        let mut lowering = Lowering::run(&text, Target::default(), reporter.limits);
        if lowering.is_target_late {
            // The meaning of every constant depends on the target, wherever the line stands.
            lowering = Lowering::run(&text, lowering.scenario.target, reporter.limits);
        }
        let Lowering { scenario, excuses, faults, limit, .. } = lowering;
        let is_damaged = !faults.is_empty() || limit.is_some();
        excuses.into_iter().for_each(|excuse| reporter.excuse(excuse));
        faults.into_iter().for_each(|fault| reporter.report(fault));
        if let Some((limit, span)) = limit {
            reporter.stop_at(limit, span);
        }
        Self { text, is_damaged, ..scenario }
    }
}

struct Lowering<'t> {
    text: &'t str,
    limits: Limits,
    scenario: Scenario,
    names: Names<'t>,
    states: FxHashMap<Spelling<'t>, State>,
    blocks: Vec<Block<'t>>,
    evidence: Evidence,
    excuses: Vec<Excuse>,
    /// How many excuses know the statement that they cover.
    attached_excuses: usize,
    faults: Vec<Finding>,
    limit: Option<(Limit, Span)>,
    /// The statement being read, and its first operand.
    current: Span,
    first_operand: usize,
    /// Blocks closed on the user's behalf, whose braces may still come.
    braces_owed: usize,
    follows_misplaced: bool,
    is_target_late: bool,
}

impl<'t> Lowering<'t> {
    fn run(text: &'t str, target: Target, limits: Limits) -> Self {
        let cpu = Queue { name: "cpu".into(), kind: None };
        let built_in = QueueKind::BUILT_IN.iter().map(|&kind| Queue { name: kind.name().into(), kind: Some(kind) });
        let mut lowering = Self {
            text,
            limits,
            scenario: Scenario { target, queues: [cpu].into_iter().chain(built_in).collect(), ..Scenario::default() },
            names: Names::default(),
            states: FxHashMap::default(),
            blocks: Vec::new(),
            evidence: Evidence::default(),
            excuses: Vec::new(),
            attached_excuses: 0,
            faults: Vec::new(),
            limit: (text.len() > limits.text_bytes).then_some((Limit::Text, Span::default())),
            current: Span::default(),
            first_operand: 0,
            braces_owed: 0,
            follows_misplaced: false,
            is_target_late: false,
        };
        if lowering.limit.is_none() {
            lowering.read_all();
        }
        lowering.close_all_blocks();
        lowering.evidence.describe_existing(&mut lowering.scenario);
        lowering
    }

    fn read_all(&mut self) {
        // Room for lines of the usual length, since growing would hold the old tables and the new at once.
        self.scenario.statements.reserve(self.text.len() / 28);
        self.scenario.operands.reserve(self.text.len() / 20);
        let (mut parser, mut repeats) = (Parser::new(self.text), Repeats::new(self.text));
        while let Some(line) = parser.next_line().filter(|_| self.limit.is_none()) {
            let faults = self.faults.len();
            let hash = self.is_context_free().then(|| Repeats::hash(&self.text.as_bytes()[line.range()]));
            if hash.and_then(|hash| self.repeat(repeats.get(hash)?, line)).is_some() {
                parser.skip_to(line.end);
            } else if let Some(statement) = parser.next_statement() {
                self.statement(statement);
            }
            if let (Some(hash), Some(statement)) = (hash, self.repeatable(line, faults)) {
                repeats.set(hash, statement);
            }
        }
    }

    fn statement(&mut self, statement: &syntax::Statement<'t>) {
        self.current = statement.span;
        if statement.head.kind == TokenKind::CloseBrace {
            self.attached_excuses = self.excuses.len();
            return self.closing_brace();
        }
        let keyword = statement.keyword().or_else(|| self.unknown_statement(statement));
        let excuses = self.attach_excuses(keyword);
        let keyword = keyword.filter(|&keyword| self.is_usable_here(keyword));
        let mut opened = Block::new(statement, keyword, excuses);
        if let Some(keyword) = keyword {
            self.scenario.keywords |= 1 << keyword as u32;
            let faults = self.faults.len();
            let mut arguments = Arguments::new(statement, keyword);
            self.read_options(&mut arguments);
            if self.dispatch(&mut arguments, &mut opened).is_some() && self.faults.len() == faults {
                self.refuse_leftovers(&mut arguments);
            }
            self.scenario.operands.truncate(self.first_operand);
        }
        self.open_block_if_any(statement, opened);
    }

    /// `None` if the statement could not be read to its end.
    fn dispatch(&mut self, arguments: &mut Arguments<'_, 't>, opened: &mut Block<'t>) -> Option<()> {
        use Keyword::*;
        match arguments.keyword {
            Barrier => self.barrier(arguments),
            TextureBarrier | BufferBarrier | GlobalBarrier => {
                self.enhanced_barrier(arguments, arguments.keyword.barrier_type()?)
            }
            UavBarrier | AliasBarrier => self.ordering_barrier(arguments),
            Copy | Draw | Dispatch | ClearRtv | ClearDsv | ClearUav | Discard | Resolve | ResolveQuery | BuildAs => {
                self.work(arguments)
            }
            DispatchMesh | DispatchRays | CopyAs | EmitAsInfo | DispatchGraph | WriteImmediate => self.work(arguments),
            Decode | Process | Encode | ResolveMetadata => self.work(arguments),
            RenderPass => self.render_pass(arguments, opened),
            Allocator => self.allocator(arguments),
            ResetAllocator => self.reset_allocator(arguments),
            List => self.emit(Command::List),
            Execute | Repeat | For | Batch | Pass => self.block_opener(arguments, opened),
            Signal | Wait => self.sync(arguments),
            Present | Map | WriteSubresource | ReadSubresource | Release => self.cpu_command(arguments),
            Expect => self.expect(arguments),
            Allow | ExpectFault => self.excuse(arguments),
            Texture | Buffer | Swapchain | Resource => self.resource(arguments),
            Heap => self.heap(arguments),
            Queue => self.queue_declaration(arguments),
            Version | Target | Console | Feature | Timing => self.setting(arguments),
            Host => self.host(arguments),
            WriteGds | ReadGds | InsertFence | WaitFence | WaitIdle | FlushL2 | CpuWrite | CpuFree => {
                self.gds_command(arguments)
            }
            Exercise | Goal | Hint => self.exercise_statement(arguments),
        }
    }

    /// Carries on with the keyword that was probably meant.
    #[cold]
    fn unknown_statement(&mut self, statement: &syntax::Statement<'t>) -> Option<Keyword> {
        let head = statement.head;
        if head.kind != TokenKind::Word {
            let fault = if head.span.of(self.text).contains('\0') { NotText } else { NoKeyword };
            return self.fail_at(fault, head.span, None);
        }
        let meant = self.suggestion(head.span, Keyword::names());
        self.fail_at::<()>(UnknownStatement, head.span, meant);
        Keyword::from_name(meant?)
    }

    #[inline]
    fn emit(&mut self, command: Command) -> Option<()> {
        use Command::*;
        let timeline = match command {
            Execute { queue } => Some(queue),
            Cpu(_) => Some(QueueId::CPU),
            Present => self.declarations_named_here().next().map(|named| self.scenario.present_queue(named)),
            // These touch no resource, or do so on the queue of their `execute`.
            Repeat { .. } | For { .. } | Batch | Pass { .. } | End { .. } | List | Signal(_) | Wait(_) => None,
            Barrier(_) | UavBarrier | AliasBarrier | Enhanced(..) => None,
            Work(_) | Release | ResetAllocator | Expect(_) | Gds(_) => None,
        };
        self.scenario.timelines |= timeline.map_or(0, |timeline| 1 << timeline.0);
        let first_operand = OperandId::new(self.first_operand);
        self.scenario.statements.push(Statement { span: self.current, first_operand, command });
        self.first_operand = self.scenario.operands.len();
        if self.scenario.statements.len() > 3 * self.limits.steps {
            return self.reach(Limit::Steps);
        }
        Some(())
    }

    fn last_statement(&self) -> StatementId {
        StatementId::new(self.scenario.statements.len() - 1)
    }

    /// A statement gets one fault: the rest would mostly follow from it.
    #[cold]
    fn fail<T>(&mut self, finding: Finding) -> Option<T> {
        if self.faults.len() >= self.limits.findings {
            return self.reach(Limit::Findings);
        }
        let is_independent = |earlier: &&Finding| earlier.rule != rules::SYNTAX && finding.rule != rules::SYNTAX;
        let mut earlier = self.faults.iter().rev().take_while(|earlier| earlier.statement == self.current);
        if earlier.clone().count() < 4 && earlier.all(|earlier| is_independent(&earlier)) {
            self.faults.push(finding.on(self.current));
        }
        None
    }

    /// Points at the text that is wrong, with what was probably meant in its place.
    fn fail_at<T>(&mut self, fault: LanguageFault, typed: Span, meant: Option<&str>) -> Option<T> {
        let mut finding = Finding::new(fault).at(typed);
        finding.meant = meant.map(String::from);
        self.fail(finding)
    }

    /// Suggestions are costly, and of little use in a file that is wrong throughout.
    fn suggestion<'c>(&self, typed: Span, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
        (self.faults.len() < 200).then(|| suggest(typed.of(self.text), candidates)).flatten()
    }

    #[cold]
    fn reach<T>(&mut self, limit: Limit) -> Option<T> {
        self.limit.get_or_insert((limit, self.current));
        None
    }
}
