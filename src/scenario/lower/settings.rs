//! The lines that hold for the whole scenario.

use super::{Arguments, Lowering};
use crate::d3d12::{Choice, Feature, FeatureKind, Level, Target};
use crate::finding::Finding;
use crate::finding::rules::LanguageFault::*;
use crate::syntax::{Key, Keyword, Piece, Span, Statement, TermKind};

const LANGUAGE_VERSION: u64 = 1;

impl<'t> Lowering<'t> {
    pub(super) fn setting(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let (keyword, head) = (arguments.keyword, arguments.statement.head.span);
        if keyword == Keyword::Feature {
            return self.features(arguments);
        }
        let mut settings = self.scenario.settings.iter().copied();
        if let Some(earlier) = settings.find(|&span| Statement::at(self.text, span).keyword() == Some(keyword)) {
            return self.set_twice(head, earlier);
        }
        self.scenario.settings.push(self.current);
        if keyword == Keyword::Timing {
            for (key, piece) in arguments.options() {
                let ticks = self.word(piece)?;
                let timing = &mut self.scenario.timing;
                *(if key == Key::Land { &mut timing.land } else { &mut timing.distance }) = ticks;
            }
            return Some(());
        }
        let piece = self.operand(arguments)?;
        match keyword {
            Keyword::Console => self.scenario.console = self.choice(piece, "")?,
            Keyword::Target => {
                let target: Target = self.choice(piece, "")?;
                let is_first = self.scenario.declarations.is_empty()
                    && self.scenario.statements.is_empty()
                    && self.faults.is_empty();
                self.is_target_late = target != self.scenario.target && !is_first;
                self.scenario.target = target;
            }
            _ if self.number(piece)? != LANGUAGE_VERSION => return self.out_of_range(piece, UnknownVersion),
            _ => {}
        }
        Some(())
    }

    pub(super) fn set_twice(&mut self, what: Span, earlier: Span) -> Option<()> {
        self.fail(Finding::new(RepeatedSetting).at(what).declared(earlier))
    }

    fn features(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let statement = arguments.statement;
        if statement.terms.is_empty() {
            return self.out_of_form(arguments);
        }
        for term in &statement.terms {
            let TermKind::Option(name) = term.kind else { continue };
            let value = statement.value(term);
            let feature: Feature = self.choice(Piece { span: name, tokens: statement.tokens(), ..value }, "")?;
            let names_it = |line: &Span| {
                let earlier = Statement::at(self.text, *line);
                let mut keys = earlier.terms.iter().filter_map(|term| match term.kind {
                    TermKind::Option(key) if key.start < name.start => Some(key.of(self.text)),
                    _ => None,
                });
                keys.any(|key| key.eq_ignore_ascii_case(feature.name()))
            };
            if let Some(earlier) = self.scenario.settings.iter().copied().chain([self.current]).find(names_it) {
                return self.set_twice(name, earlier);
            }
            if feature.is_video() {
                self.needs_pc(feature.name());
            }
            let level = self.level(feature, value)?;
            self.scenario.device.set(feature, level);
            if self.scenario.settings.last() != Some(&self.current) {
                self.scenario.settings.push(self.current);
            }
        }
        Some(())
    }

    fn level(&mut self, feature: Feature, piece: Piece<'_>) -> Option<Level> {
        let text = piece.as_str().to_ascii_lowercase();
        let (major, minor) = text.split_once(['_', '.']).unwrap_or((&text, "0"));
        let level = match text.as_str() {
            "true" if feature.kind() != FeatureKind::Switch => Some(feature.default_level()),
            "true" => Some(Level::ON),
            "false" => Some(Level::OFF),
            _ => major.parse().ok().zip(minor.parse().ok()).map(|(major, minor)| Level(major, minor)),
        };
        let (lowest, highest) = match feature.kind() {
            FeatureKind::Switch => (Level::OFF, Level::ON),
            FeatureKind::Tier { lowest, highest } => (lowest, highest),
        };
        level.filter(|level| (lowest..=highest).contains(level)).or_else(|| {
            let fault = FeatureOutOfRange { feature, lowest: feature.spell(lowest), highest: feature.spell(highest) };
            self.fail_at(fault, piece.span, None)
        })
    }
}
