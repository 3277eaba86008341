//! Braces, loops, and where each statement may stand.

use std::ops::Range;

use super::{Arguments, Lowering};
use crate::d3d12::{Choice, Target};
use crate::finding::rules::LanguageFault::{self, *};
use crate::finding::{Excuse, ExcuseKind, Finding, Limit, Limits, QueueId, Rule, StatementId};
use crate::scenario::Command;
use crate::syntax::{Key, Keyword, Place, Span, Statement, TokenKind};

pub(super) struct Block<'t> {
    span: Span,
    /// `None` for braces that stand for nothing, kept only so that they pair up.
    pub keyword: Option<Keyword>,
    opener: Option<StatementId>,
    pub variable: Option<Variable<'t>>,
    has_brace: bool,
    excuses: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable<'t> {
    pub name: &'t str,
    pub bounds: (i64, i64),
}

impl Block<'_> {
    pub fn new(statement: &Statement<'_>, keyword: Option<Keyword>, excuses: Range<usize>) -> Self {
        let keyword = keyword.filter(|keyword| keyword.opens_block());
        let (span, has_brace) = (statement.span, statement.brace.is_some());
        Self { span, keyword, opener: None, variable: None, has_brace, excuses }
    }
}

impl<'t> Lowering<'t> {
    /// A block opens even if its line is wrong, so that its body is still checked.
    pub(super) fn block_opener(&mut self, arguments: &mut Arguments<'_, 't>, block: &mut Block<'t>) -> Option<()> {
        let command = match arguments.keyword {
            Keyword::Execute => {
                let queue = self.operand(arguments).and_then(|piece| self.gpu_queue(piece));
                if let Some(piece) = arguments.option(Key::Allocator) {
                    self.submission_allocator(piece);
                }
                Command::Execute { queue: queue.unwrap_or(QueueId::DIRECT) }
            }
            Keyword::Repeat => {
                let frames = self.operand(arguments).and_then(|piece| self.integer(piece));
                let frames = frames.unwrap_or_else(|| self.constant(1));
                block.variable = Some(Variable { name: "frame", bounds: (1, self.bounds(frames).1) });
                Command::Repeat { frames }
            }
            Keyword::For => self.for_loop(arguments, block),
            Keyword::Pass => Command::Pass { name: self.operand(arguments).and_then(|piece| self.name(piece))? },
            _ => Command::Batch,
        };
        self.emit(command);
        block.opener = Some(self.last_statement());
        Some(())
    }

    pub(super) fn render_pass(&mut self, arguments: &mut Arguments<'_, 't>, block: &mut Block<'t>) -> Option<()> {
        self.work(arguments)?;
        block.opener = Some(self.last_statement());
        Some(())
    }

    fn for_loop(&mut self, arguments: &mut Arguments<'_, 't>, block: &mut Block<'t>) -> Command {
        let name = self.operand(arguments).and_then(|piece| self.name(piece));
        let range = if arguments.take_word("in") { self.operand(arguments) } else { self.out_of_form(arguments) };
        let range = range.and_then(|piece| match piece.split_once(TokenKind::DotDot) {
            Some(_) => self.integer_range(piece),
            None => self.unexpected(piece, "wanted/range"),
        });
        let (first, last) = range.unwrap_or_else(|| (self.constant(0), self.constant(0)));
        let ((a, b), (c, d)) = (self.bounds(first), self.bounds(last));
        block.variable = Some(Variable { name: name.unwrap_or_default().of(self.text), bounds: (a.min(c), b.max(d)) });
        Command::For { first, last }
    }

    pub(super) fn open_block_if_any(&mut self, statement: &Statement<'t>, block: Block<'t>) {
        match (block.keyword, statement.brace) {
            (None, None) => return,
            (Some(_), Some(_)) => {}
            (Some(_), None) => _ = self.fail::<()>(Finding::new(NoBrace)),
            (None, Some(brace)) => _ = self.fail::<()>(Finding::new(IdleBrace).at(brace)),
        }
        if self.blocks.len() >= Limits::NESTING {
            self.reach::<()>(Limit::Nesting);
        }
        self.blocks.push(block);
    }

    pub(super) fn closing_brace(&mut self) {
        if !self.blocks.is_empty() {
            self.close_block();
        } else if self.braces_owed > 0 {
            self.braces_owed -= 1;
        } else {
            self.fail::<()>(Finding::new(ExtraBrace));
        }
    }

    fn close_block(&mut self) {
        let Some(block) = self.blocks.pop() else { return };
        self.excuses[block.excuses].iter_mut().for_each(|excuse| excuse.covers.end = self.current.end);
        if let Some(opener) = block.opener {
            self.emit(Command::End { opener });
            if block.keyword == Some(Keyword::RenderPass) && self.depth_of(Keyword::RenderPass).is_none() {
                self.scenario.render_passes.push((opener, self.last_statement()));
            }
        }
        if let Some(exercise) = self.scenario.exercise.as_mut().filter(|exercise| exercise.span == block.span) {
            exercise.span.end = self.current.end;
        }
    }

    pub(super) fn close_all_blocks(&mut self) {
        let unclosed = self.blocks.iter().rev().find(|block| block.has_brace && block.keyword.is_some());
        if let (Some(block), None) = (unclosed, self.limit) {
            self.current = block.span;
            self.fail::<()>(Finding::new(UnclosedBlock));
        }
        self.current = Span::at(self.text.trim_end().len() as u32);
        while !self.blocks.is_empty() {
            self.close_block();
        }
    }

    fn depth_of(&self, keyword: Keyword) -> Option<usize> {
        self.blocks.iter().position(|block| block.keyword == Some(keyword))
    }

    /// Reports a statement that is out of place. False if it has to be skipped.
    pub(super) fn is_usable_here(&mut self, keyword: Keyword) -> bool {
        match self.scenario.target {
            target if keyword.exists_on(target) => {}
            Target::Pc => self.needs_xbox(keyword.name()),
            Target::XboxOne => self.needs_pc(keyword.name()),
        }
        let Some((fault, block)) = self.misplacement(keyword) else {
            self.follows_misplaced = false;
            return true;
        };
        let is_in_batch = matches!(fault, InBatch);
        // A whole list without its `execute` is one mistake.
        if !(matches!(fault, OutsideExecute(_)) && std::mem::replace(&mut self.follows_misplaced, true)) {
            let finding = Finding::new(fault);
            self.fail::<()>(match block {
                Some(depth) => finding.because("related/block", self.blocks[depth].span, None),
                None => finding,
            });
        }
        if let Some(depth) = block.filter(|&depth| self.indent(self.current) <= self.indent(self.blocks[depth].span)) {
            let span = self.current;
            self.current = Span::at(span.start);
            while self.blocks.len() > depth {
                self.close_block();
                self.braces_owed += 1;
            }
            self.current = span;
            return self.misplacement(keyword).is_none() || keyword.place() == Place::TopLevel;
        }
        (keyword.place() == Place::TopLevel && keyword != Keyword::Exercise) || is_in_batch
    }

    pub(super) fn needs_xbox(&mut self, what: &'static str) {
        self.fail::<()>(Finding::new(XboxOnly(what)));
    }

    pub(super) fn needs_pc(&mut self, what: &'static str) {
        if self.scenario.target != Target::Pc {
            self.fail::<()>(Finding::new(PcOnly(what)));
        }
    }

    /// What is wrong with the place, and the block that is in the way.
    pub(super) fn misplacement(&self, keyword: Keyword) -> Option<(LanguageFault, Option<usize>)> {
        // Most lines of a large scenario.
        if let ([Block { keyword: Some(Keyword::Execute), .. }], Place::CommandList) =
            (&self.blocks[..], keyword.place())
        {
            return None;
        }
        let (execute, exercise) = (self.depth_of(Keyword::Execute), self.depth_of(Keyword::Exercise));
        let suits_batch = || {
            keyword.is_barrier()
                || matches!(keyword, Keyword::For | Keyword::Allow | Keyword::ExpectFault | Keyword::Expect)
        };
        let in_block = |fault, depth: Option<usize>| depth.map(|depth| (fault, Some(depth)));
        match keyword.place() {
            Place::Exercise => exercise.is_none().then_some((OutsideExercise(keyword), None)),
            _ if exercise.is_some() => in_block(InExercise, exercise),
            Place::TopLevel => {
                in_block(DeclarationInBlock, self.blocks.iter().position(|block| block.keyword.is_some()))
            }
            Place::Cpu if keyword == Keyword::Repeat && execute.is_none() => {
                in_block(NestedRepeat, self.depth_of(Keyword::Repeat))
            }
            Place::Cpu => in_block(InExecute(keyword), execute),
            Place::CommandList if execute.is_none() => Some((OutsideExecute(keyword), None)),
            _ if suits_batch() => None,
            _ => in_block(InBatch, self.depth_of(Keyword::Batch)),
        }
    }

    /// A statement that stands no deeper than a block's first line shows that the block lacks its closing brace.
    fn indent(&self, statement: Span) -> usize {
        let before = Span { start: 0, end: statement.start }.of(self.text);
        before.bytes().rev().take(200).take_while(|byte| !matches!(byte, b'\n' | b'\r')).count()
    }

    pub(super) fn excuse(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let kind = if arguments.keyword == Keyword::Allow { ExcuseKind::Allow } else { ExcuseKind::ExpectFault };
        for slug in self.operand(arguments)?.items() {
            let Some(rule) = Rule::from_slug(slug.as_str()) else {
                let meant = self.suggestion(slug.span, Rule::all().map(Rule::slug));
                return self.fail_at(UnknownRule, slug.span, meant);
            };
            self.excuses.push(Excuse { kind, rule, span: self.current, covers: Span::at(self.current.end) });
        }
        Some(())
    }

    pub(super) fn attach_excuses(&mut self, keyword: Option<Keyword>) -> Range<usize> {
        if matches!(keyword, Some(Keyword::Allow | Keyword::ExpectFault)) {
            return 0..0;
        }
        let waiting = std::mem::replace(&mut self.attached_excuses, self.excuses.len())..self.excuses.len();
        self.excuses[waiting.clone()].iter_mut().for_each(|excuse| excuse.covers = self.current);
        waiting
    }
}
