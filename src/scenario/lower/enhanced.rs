//! Enhanced barriers, and layouts.

use super::{Arguments, Lowering};
use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, Choice, EnhancedBarrier, Family, SyncScopes, Target, Usage,
};
use crate::finding::Finding;
use crate::finding::rules::LanguageFault::MissingKey;
use crate::finding::rules::ValueFault::UndefinedLayout;
use crate::scenario::Command;
use crate::syntax::{Key, Piece, TokenKind};

impl<'t> Lowering<'t> {
    /// One that cannot be read still runs, and orders everything, so that later lines are not blamed.
    pub(super) fn enhanced_barrier(&mut self, arguments: &mut Arguments<'_, 't>, kind: BarrierType) -> Option<()> {
        let faults = self.faults.len();
        if kind != BarrierType::Global {
            let list = self.operand(arguments)?;
            self.resources(list, Usage::Named);
        }
        // A comma after it lets the line continue.
        let is_discard = |piece: Piece<'_>| piece.items().all(|item| item.as_str().eq_ignore_ascii_case("discard"));
        let discards = kind == BarrierType::Texture && arguments.take_operand_if(is_discard).is_some();
        let sides = (self.scenario.target == Target::Pc).then(|| self.sides(arguments, kind)).flatten();
        self.refuse_leftovers(arguments);
        self.note_barrier_type(kind);
        let index = sides.filter(|_| self.faults.len() == faults).map(|sides| {
            self.scenario.enhanced_barriers.push(EnhancedBarrier { kind, sides, discards });
            self.scenario.enhanced_barriers.len() as u32 - 1
        });
        self.emit(Command::Enhanced(kind, index))
    }

    fn sides(&mut self, arguments: &Arguments<'_, 't>, kind: BarrierType) -> Option<[BarrierSide; 2]> {
        let [sync, access] = [(Key::Sync, Family::Sync), (Key::Access, Family::Access)].map(|(key, family)| {
            let missing = || Finding::new(MissingKey { keyword: arguments.keyword, key });
            let piece = arguments.option(key).or_else(|| self.fail(missing()))?;
            self.both(piece, |this, side| this.constants(side, family))
        });
        let layouts = match arguments.option(Key::Layout) {
            Some(piece) => self.both(piece, Self::layout)?.map(Some),
            None => [(kind == BarrierType::Texture).then_some(BarrierLayout::Undefined); 2],
        };
        let (sync, access) = (sync?, access?);
        Some([0, 1].map(|side| BarrierSide {
            sync: SyncScopes::from_bits_retain(sync[side] as u32),
            access: Accesses::from_bits_retain(access[side] as u32),
            layout: layouts[side],
        }))
    }

    fn both<T: Copy>(&mut self, piece: Piece<'_>, read: impl Fn(&mut Self, Piece<'_>) -> Option<T>) -> Option<[T; 2]> {
        match piece.split_once(TokenKind::Arrow) {
            Some((before, after)) => Some([read(self, before)?, read(self, after)?]),
            None => read(self, piece).map(|only| [only; 2]),
        }
    }

    pub(super) fn layout(&mut self, piece: Piece<'_>) -> Option<BarrierLayout> {
        if self.scenario.target != Target::Pc {
            self.needs_pc(Key::Layout.name());
            return None;
        }
        if piece.tokens.iter().any(|token| token.kind == TokenKind::Pipe) {
            return self.unexpected(piece, "wanted/layout");
        }
        let number = self.constants(piece, Family::Layout)?;
        BarrierLayout::from_number(number).or_else(|| self.fail(Finding::new(UndefinedLayout).at(piece.span)))
    }
}
