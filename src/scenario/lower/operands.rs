//! Mentions of resources: `tex`, `tex[3]`, `history@frame-1[mip=0..2]`.

use super::Lowering;
use super::names::{Named, Space};
use super::spelling::Spelling;
use crate::d3d12::Usage;
use crate::finding::DeclarationId;
use crate::finding::rules::LanguageFault::*;
use crate::scenario::{Kind, Operand, Selection, Selector};
use crate::syntax::{Piece, Span, Token, TokenKind, print, read_number};

impl Lowering<'_> {
    /// Keeps the items that can be read. `None` if any could not.
    pub(super) fn resources(&mut self, list: Piece<'_>, usage: Usage) -> Option<()> {
        let mut is_complete = true;
        for item in list.items() {
            is_complete &= self.resource_operand(item, usage).is_some();
        }
        is_complete.then_some(())
    }

    pub(super) fn resource_operand(&mut self, piece: Piece<'_>, usage: Usage) -> Option<()> {
        let Some(name) = piece.tokens.first().and_then(|token| token.name(self.text)) else {
            return self.unexpected(piece, "wanted/resource");
        };
        let Some(Named::Resource(declaration)) = self.names.find(Space::Memory, Spelling::of(self.text, name)) else {
            return self.unknown_resource(piece, name, usage);
        };
        // The schedule widens a picture to all its planes, which it does not look for behind a plain index.
        let is_part_of_picture = piece.tokens.len() > 1 && usage.is_picture();
        let selector = if is_part_of_picture { self.computed_selector(piece) } else { self.selector(piece) };
        let operand = Operand { span: piece.span, declaration, selector: selector.unwrap_or(Selector::Whole), usage };
        if selector.is_some() || usage == Usage::Named {
            self.scenario.operands.push(operand);
        }
        if matches!(self.scenario[declaration].kind, Kind::Existing { .. }) {
            self.note_existing(operand);
        }
        selector?;
        self.require_instance(operand)
    }

    /// A barrier on a misspelt name still reaches the resource that was meant, so that later lines are not blamed.
    #[cold]
    fn unknown_resource(&mut self, piece: Piece<'_>, name: Span, usage: Usage) -> Option<()> {
        let typed = piece.tokens[0].span;
        if self.names.get(Space::Memory, name.of(self.text)).is_some() {
            return self.fail_at(HostAsResource, typed, None);
        }
        let meant = self.suggestion(name, self.names.all(Space::Memory));
        let found = meant.and_then(|meant| self.names.get(Space::Memory, meant));
        if let (Some(Named::Resource(declaration)), Usage::Named) = (found, usage) {
            self.scenario.operands.push(Operand { span: piece.span, declaration, selector: Selector::Whole, usage });
        }
        self.fail_at(UnknownResource, typed, meant.map(print::name).as_deref())
    }

    /// A barrier, `release` or `expect` may name all the resources of a `count=`. A command has to pick one.
    fn require_instance(&mut self, operand: Operand) -> Option<()> {
        let declaration = &self.scenario[operand.declaration];
        let may_name_all = declaration.is_swapchain() || matches!(operand.usage, Usage::Named | Usage::Cpu);
        if declaration.count == 1 || may_name_all || self.scenario.instance_of(&operand).is_some() {
            return Some(());
        }
        let fault = WhichOne { typed: print::name(declaration.name.of(self.text)), count: declaration.count };
        self.scenario.operands.pop();
        self.fail_at(fault, operand.span, None)
    }

    #[inline]
    fn selector(&mut self, piece: Piece<'_>) -> Option<Selector> {
        use TokenKind::{CloseBracket, Number, OpenBracket};
        match piece.tokens {
            [_] => Some(Selector::Whole),
            [_, Token { kind: OpenBracket, .. }, Token { kind: Number, span }, Token { kind: CloseBracket, .. }] => {
                let index = read_number(span.of(self.text)).ok().and_then(|index| index.try_into().ok());
                index.map(Selector::Index).or_else(|| self.computed_selector(piece))
            }
            _ => self.computed_selector(piece),
        }
    }

    #[inline(never)]
    fn computed_selector(&mut self, piece: Piece<'_>) -> Option<Selector> {
        use TokenKind::{At, CloseBracket, OpenBracket};
        let rest = piece.slice(1..piece.tokens.len());
        let position = |kind| rest.tokens.iter().position(|token| token.kind == kind);
        let length = rest.tokens.len();
        let mut selection = Selection::default();
        let instance = match (position(OpenBracket), position(CloseBracket)) {
            (None, None) => rest,
            (Some(open), Some(close)) if open < close && (open == 0 || close + 1 == length) => {
                self.subresources(rest.slice(open + 1..close), &mut selection)?;
                if open == 0 { rest.slice(close + 1..length) } else { rest.slice(0..open) }
            }
            _ => return self.unexpected(piece, "wanted/resource"),
        };
        match instance.tokens.first().map(|token| token.kind) {
            None => {}
            Some(At) => selection.instance = Some(self.integer(instance.slice(1..instance.tokens.len()))?),
            Some(_) => return self.unexpected(piece, "wanted/resource"),
        }
        self.scenario.selections.push(selection);
        Some(Selector::Computed(self.scenario.selections.len() as u32 - 1))
    }

    fn subresources(&mut self, inside: Piece<'_>, selection: &mut Selection) -> Option<()> {
        if inside.split_once(TokenKind::Equals).is_none() {
            if inside.split_once(TokenKind::DotDot).or(inside.split_once(TokenKind::Comma)).is_some() {
                return self.unexpected(inside, "wanted/subresources");
            }
            selection.index = Some(self.integer(inside)?);
            return Some(());
        }
        for item in inside.items() {
            let Some((key, range)) = item.split_once(TokenKind::Equals) else {
                return self.unexpected(item, "wanted/subresources");
            };
            let Some(axis) = Selection::AXES.iter().position(|axis| axis.eq_ignore_ascii_case(key.as_str())) else {
                return self.not_among(key, "", Selection::AXES.to_vec());
            };
            if selection.axes[axis].replace(self.integer_range(range)?).is_some() {
                return self.fail_at(RepeatedKey(Selection::AXES[axis]), key.span, None);
            }
        }
        Some(())
    }

    pub(super) fn declarations_named_here(&self) -> impl Iterator<Item = DeclarationId> {
        self.scenario.operands[self.first_operand..].iter().map(|operand| operand.declaration)
    }
}
