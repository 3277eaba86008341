//! A statement that is being filled in, new or changed.

use super::arrange::{Destination, Rearrangement, Spot, destinations};
use super::completion::states_around;
use super::enhanced::form;
use super::fields::{Control, Field, Role, fields_of, key_field, rest_field};
use super::rename::{NameKind, Renaming};
use super::selection::Selection;
use super::values::rival_of;
use crate::d3d12::{Family, ResourceFlags, Surface, Target};
use crate::fix::{Rewrite, Spelling};
use crate::scenario::Scenario;
use crate::sort;
use crate::syntax::{Edit, Keyword, Lexer, NewStatement, Piece, Span, Statement, TermKind, TokenKind};
use crate::syntax::{make, print, read_constants};

const IN: &str = "in";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub keyword: Keyword,
    pub fields: Vec<Field>,
    /// Where it could go, likeliest first, and which is chosen.
    pub destinations: Vec<Destination>,
    pub destination: usize,
    /// Whether a changed name also changes wherever it is used.
    pub renames_uses: bool,
    /// The keys that it was written with, so that they keep their order.
    order: Vec<Role>,
}

impl Draft {
    /// A new statement near the selected one.
    pub fn new(scenario: &Scenario, keyword: Keyword, selected: Selection) -> Self {
        let (fields, destinations) = (fields_of(scenario, keyword), destinations(scenario, keyword, selected));
        let draft =
            |fields| Self { keyword, fields, destinations, destination: 0, renames_uses: true, order: Vec::new() };
        match keyword.barrier_type() {
            Some(_) => draft(form::split(fields)).with_likely_resource(scenario).with_real_sides(scenario),
            None => draft(fields).with_real_states(scenario),
        }
    }

    /// The statement or declaration that is at `span`.
    pub fn of(scenario: &Scenario, span: Span) -> Option<Self> {
        let statement = scenario.reparse(span);
        let keyword = statement.keyword()?;
        let (mut fields, mut order, mut rest) = (fields_of(scenario, keyword), Vec::new(), Vec::new());
        fields.iter_mut().for_each(|field| field.value.clear());
        let mut next_role = Role::Operand;
        for term in &statement.terms {
            let (key, text) = (statement.key(term), on_one_line(statement.value(term)));
            // After a switch, a comma only lets the line continue.
            let text = if keyword.barrier_type().is_some() { text.trim_end_matches(',').into() } else { text };
            if term.kind == TermKind::Arrow || (keyword == Keyword::For && text == IN && !order.is_empty()) {
                next_role = if term.kind == TermKind::Arrow { Role::AfterArrow } else { Role::Range };
                continue;
            }
            if let Some(key) = key.filter(|&key| fields.iter().all(|field| field.role != Role::Key(key))) {
                fields.push(key_field(scenario, keyword, key));
            }
            let role = std::mem::replace(&mut next_role, Role::Operand);
            let takes_it = |field: &&mut Field| match field.role {
                _ if !field.value.is_empty() => false,
                Role::Key(own) => key == Some(own),
                _ if term.kind != TermKind::Operand => false,
                Role::Before => order.len() == 1 && role == Role::Operand,
                Role::Switch => keyword.switches().iter().any(|word| word.eq_ignore_ascii_case(&text)),
                own => own == role,
            };
            if let Some(field) = fields.iter_mut().find(takes_it) {
                (field.value, field.is_rare) = (text, false);
                order.push(field.role);
            } else {
                rest.push(term.span.of(&scenario.text));
                order.push(Role::Rest);
            }
        }
        if !rest.is_empty() && fields.iter().all(|field| field.role != Role::Rest) {
            fields.push(rest_field("field/rest"));
        }
        fields.iter_mut().filter(|field| field.role == Role::Rest).for_each(|field| field.value = rest.join(" "));
        let destinations = vec![Destination { label: String::new(), spot: Spot::Replace(span) }];
        let draft = |fields| Self { keyword, fields, destinations, destination: 0, renames_uses: true, order };
        Some(if keyword.barrier_type().is_some() {
            draft(form::split(fields)).with_choices(scenario)
        } else {
            draft(fields)
        })
    }

    /// The statement that it changes.
    pub fn original(&self) -> Option<Span> {
        if let Spot::Replace(span) = self.destinations[self.destination].spot { Some(span) } else { None }
    }

    pub fn with_value(&self, scenario: &Scenario, index: usize, value: String) -> Self {
        let mut next = self.clone();
        next.fields[index].value = value;
        if let Role::Key(key) = self.fields[index].role
            && let Some(rival) = rival_of(key).filter(|_| !next.fields[index].value.is_empty())
        {
            next.fields.iter_mut().filter(|field| field.role == Role::Key(rival)).for_each(|field| field.value.clear());
        }
        match index {
            _ if self.keyword.barrier_type().is_some() => next.following(scenario, index),
            0 => next.with_real_states(scenario),
            _ => next,
        }
    }

    pub fn with_destination(&self, scenario: &Scenario, destination: usize) -> Self {
        Self { destination, ..self.clone() }.with_real_states(scenario)
    }

    /// The value of a field of states or flags. What cannot be read counts as none.
    pub fn bits(&self, target: Target, index: usize) -> u64 {
        let text = ["_ ", &self.fields[index].value].concat();
        let statement = Statement::at(&text, Span::new(0, text.len()));
        let read = |term| read_constants(statement.value(term), self.family(index), target).ok();
        statement.terms.first().and_then(read).unwrap_or(0)
    }

    pub fn with_bits(&self, scenario: &Scenario, index: usize, bits: u64) -> Self {
        let (field, family) = (&self.fields[index], self.family(index));
        let spelling = if field.value.is_empty() { Spelling::usual(scenario) } else { Spelling::of(&field.value) };
        let names = family.spell(bits, scenario.target, self.surface(scenario).unwrap_or_default());
        let is_none = bits == 0 && family == Family::Flags;
        let value = if is_none { String::new() } else { spelling.respell(&names, family, scenario.target) };
        self.with_value(scenario, index, value)
    }

    fn family(&self, index: usize) -> Family {
        if self.fields[index].control == Control::Flags { Family::Flags } else { Family::States }
    }

    /// The kind of resource that it declares, or names first, unless its description is not known.
    pub fn surface(&self, scenario: &Scenario) -> Option<Surface> {
        let flags = self.fields.iter().position(|field| field.control == Control::Flags);
        let is_depth = |index| self.bits(scenario.target, index) & ResourceFlags::ALLOW_DEPTH_STENCIL.bits() != 0;
        let first = self.fields.first().map_or("", |field| &field.value);
        let name = Lexer::new(first).next().and_then(|token| token.name(first)).map(|name| name.of(first));
        let named = scenario.declarations.iter().find(|declaration| Some(declaration.name.of(&scenario.text)) == name);
        match self.keyword {
            Keyword::Buffer => Some(Surface::Buffer),
            Keyword::Texture if flags.is_some_and(is_depth) => Some(Surface::Depth),
            Keyword::Texture => Some(Surface::Color),
            _ => named.filter(|named| named.is_described()).map(|named| named.description.surface()),
        }
    }

    /// A barrier starts from the state that its resource has there. A new one goes to what the next use needs.
    fn with_real_states(mut self, scenario: &Scenario) -> Self {
        if self.keyword.barrier_type().is_some() {
            return self.with_real_sides(scenario);
        } else if self.keyword != Keyword::Barrier {
            return self;
        }
        let mut probe = self.clone();
        (probe.fields[1].value, probe.fields[2].value) = (String::new(), "COMMON".into());
        let Rearrangement { edits, offset } = probe.change(scenario);
        let (actual, next) =
            states_around(Edit::apply(&edits, &scenario.text), offset, Spelling::usual(scenario)).unwrap_or_default();
        self.fields[1].value = if let [(only, _)] = &actual[..] { only.clone() } else { String::new() };
        if self.original().is_none() {
            let mut guesses =
                next.into_iter().map(|pair| pair.0).chain(["PIXEL_SHADER_RESOURCE".into(), "COPY_SOURCE".into()]);
            self.fields[2].value = guesses.find(|state| *state != self.fields[1].value).unwrap_or_default();
        }
        self
    }

    pub(super) fn is_complete(&self) -> bool {
        self.fields.iter().all(|field| field.is_optional() || !field.value.trim().is_empty())
    }

    pub fn line(&self) -> String {
        print::line(&self.statement())
    }

    fn statement(&self) -> NewStatement {
        let merged = form::merged(&self.fields);
        let mut fields: Vec<&Field> = merged.iter().filter(|field| !field.value.trim().is_empty()).collect();
        let place = |role| self.order.iter().position(|&written| written == role).unwrap_or(usize::MAX);
        sort::by_key(&mut fields, |field| match field.role {
            Role::Operand | Role::AfterArrow | Role::Range | Role::Before => 0,
            role => place(role).saturating_add(1),
        });
        fields.into_iter().fold(make::statement(self.keyword, &[]), |statement, field| {
            let (value, is_name) = (field.value.trim(), self.name_field().is_some_and(|(_, named)| named == field));
            match field.role {
                Role::Key(key) | Role::Side(key, _) => statement.key(key, value),
                _ if is_name => statement.operand(&written_name(value)),
                Role::AfterArrow => statement.to(value),
                Role::Range => statement.operand(IN).operand(value),
                Role::Operand | Role::Before | Role::Switch | Role::Rest => statement.operand(value),
            }
        })
    }

    /// The field with a name of the user's choosing, and what that names.
    fn name_field(&self) -> Option<(NameKind, &Field)> {
        NameKind::given_by(self.keyword).and_then(|(kind, index)| Some((kind, self.fields.get(index)?)))
    }

    /// Without quotes.
    pub(super) fn given_name(&self) -> Option<(NameKind, String)> {
        let (kind, field) = self.name_field()?;
        let written = written_name(&field.value);
        Some((kind, Lexer::new(&written).next()?.name(&written)?.of(&written).into()))
    }

    pub(super) fn renaming(&self, scenario: &Scenario) -> Renaming {
        let of = |(kind, name): (NameKind, String)| Renaming::of(&scenario.text, self.original(), kind, &name);
        self.given_name().map(of).unwrap_or_default()
    }

    pub fn change(&self, scenario: &Scenario) -> Rearrangement {
        let mut rewrite = Rewrite::new(scenario);
        if let Some((_, field)) = self.name_field().filter(|_| self.renames_uses) {
            for span in self.renaming(scenario).uses {
                rewrite.replace(span, written_name(&field.value));
            }
        }
        self.destinations[self.destination].spot.write(rewrite, self.statement())
    }
}

/// A name that is typed in quotes keeps them, and any other gets them if it needs them.
fn written_name(typed: &str) -> String {
    let typed = typed.trim();
    let is_quoted =
        Lexer::new(typed).next().is_some_and(|token| token.kind == TokenKind::Quoted && token.span.of(typed) == typed);
    if is_quoted { typed.into() } else { print::name(typed) }
}

fn on_one_line(piece: Piece<'_>) -> String {
    let text = piece.as_str();
    if text.contains(['\n', '\r']) {
        piece.tokens.iter().map(|token| token.span.of(piece.text)).collect()
    } else {
        text.into()
    }
}

/// The items of a list of resources.
pub fn items_of(list: &str) -> Vec<String> {
    let text = ["_ ", list].concat();
    let statement = Statement::at(&text, Span::new(0, text.len()));
    let items = statement.terms.iter().flat_map(|term| statement.value(term).items());
    items.map(|item| item.as_str().into()).collect()
}
