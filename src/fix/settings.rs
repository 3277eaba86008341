//! Edits to the top of a scenario: the target, the device's features and new declarations.

use super::Rewrite;
use crate::d3d12::{Choice, Console, Feature, Level, Target};
use crate::syntax::{Keyword, NewStatement, Parser, Span, TermKind, TokenKind, make};

impl Rewrite<'_> {
    /// A console belongs to Xbox One, so its line goes with that target.
    pub fn set_target(&mut self, target: Target) -> &mut Self {
        if let Some(console) = self.setting(Keyword::Console).filter(|_| target == Target::Pc) {
            self.delete_alone(console);
        }
        let new = make::statement(Keyword::Target, &[target.name()]);
        match self.setting(Keyword::Target) {
            Some(old) => self.replace_statement(old, vec![new]),
            None => self.add_setting(new),
        }
    }

    pub fn set_console(&mut self, console: Console) -> &mut Self {
        let new = make::statement(Keyword::Console, &[console.name()]);
        match (self.setting(Keyword::Console), self.setting(Keyword::Target)) {
            (Some(old), _) => self.replace_statement(old, vec![new]),
            (None, Some(target)) => self.insert_after(target, vec![new]),
            (None, None) => self.add_setting(new),
        }
    }

    /// The default needs no line.
    pub fn set_feature(&mut self, feature: Feature, level: Level) -> &mut Self {
        let (scenario, is_default) = (self.scenario, level == feature.default_level());
        for &line in &scenario.settings {
            let parsed = scenario.reparse(line);
            let names_it = |key: Span| Feature::from_name(key.of(&scenario.text)) == Some(feature);
            let mut terms = parsed.terms.iter();
            if let Some(term) = terms.find(|term| matches!(term.kind, TermKind::Option(key) if names_it(key))) {
                return match (is_default, parsed.terms.len()) {
                    (true, 1) => self.delete_alone(line),
                    (true, _) => self.remove_word(term.span),
                    (false, _) => self.replace(parsed.value(term).span, feature.spell(level)),
                };
            }
        }
        let new = make::statement(Keyword::Feature, &[]).option(feature.name(), &feature.spell(level));
        if is_default { self } else { self.add_setting(new) }
    }

    /// Adds a declaration after the last one that stands before `offset`.
    pub fn declare(&mut self, new: NewStatement, offset: u32) -> &mut Self {
        let scenario = self.scenario;
        let resources = scenario.declarations.iter().map(|declaration| declaration.span);
        let others = scenario.heaps.iter().map(|heap| heap.span).chain(scenario.hosts.iter().map(|host| host.span));
        match resources.chain(others).filter(|span| span.end <= offset).max() {
            Some(last) => self.insert_after(last, vec![new]),
            None => self.add_setting(new),
        }
    }

    fn setting(&self, keyword: Keyword) -> Option<Span> {
        self.scenario.settings.iter().copied().find(|&span| self.scenario.reparse(span).keyword() == Some(keyword))
    }

    /// After the settings that open the text, and so below its title.
    fn add_setting(&mut self, new: NewStatement) -> &mut Self {
        let (mut parser, mut last) = (Parser::new(&self.scenario.text), None);
        while let Some(statement) = parser.next_statement() {
            match (statement.keyword(), last) {
                (Some(Keyword::Version | Keyword::Target | Keyword::Console | Keyword::Feature), _) => {
                    last = Some(statement.span)
                }
                (_, None) if statement.head.kind != TokenKind::Stray => {
                    return self.insert_before(statement.span, vec![new]);
                }
                _ => break,
            }
        }
        match last {
            Some(last) => self.insert_after(last, vec![new]),
            None => self.append(new),
        }
    }
}
