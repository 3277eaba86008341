//! A small scenario that has the fault of a message, and the same one fixed.
//!
//! Both come from one template, in which `-` marks a line of the faulty version and `+` one of the fixed. Every
//! candidate is checked before it is offered, so a reproduction always shows the message that it claims to.

use super::compact::number_after;
use super::layouts::{enhanced_topic, is_wrong_state};
use super::state_faults::{self, NAME};
use super::{Message, Role};
use crate::d3d12::{Family, ResourceFlags};
use crate::finding::{Limits, Severity};
use crate::import::diff::{Diff, DiffLine, without};
use crate::simulate::check;
use crate::syntax::{Keyword, make, print};

const TEMPLATES: &str = include_str!("reproductions.txt");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reproduction {
    pub lines: Diff,
    /// False if the model accepts the message's own states, so that others stand in for them.
    pub has_own_states: bool,
    /// The step at which the faulty version goes wrong.
    pub step: Option<u32>,
    /// The slug of the rule that it breaks.
    pub rule: &'static str,
    pub severity: Severity,
}

impl Reproduction {
    pub fn of(message: &Message) -> Option<Self> {
        let id = if is_wrong_state(message) { 538 } else { message.id? };
        let own = state_faults::templates(message);
        let heading = enhanced_topic(message).map_or_else(|| id.to_string(), String::from);
        let stock = stock_templates(&heading, message).map(|template| (template, own.is_empty()));
        let mut candidates = own.iter().map(|template| (template.as_str(), true)).chain(stock);
        let own_name = message.resource.as_ref().map(|name| name.chars().take(64).collect::<String>());
        let own_name = own_name.filter(|name| name != "resource");
        candidates.find_map(|(template, has_own_states)| {
            let template = with_values(template, message)?;
            let mut names = own_name.as_deref().into_iter().chain([usual_name(&template)]);
            names.find_map(|name| Self::checked(&template, &print::name(name), id, has_own_states))
        })
    }

    fn checked(template: &str, name: &str, id: u16, has_own_states: bool) -> Option<Self> {
        let line = |line: &str| match line.split_at_checked(1) {
            Some(("-", rest)) => (DiffLine::Removed, rest.replace(NAME, name)),
            Some(("+", rest)) => (DiffLine::Added, rest.replace(NAME, name)),
            _ => (DiffLine::Same, line.replace(NAME, name)),
        };
        let lines: Vec<_> = template.lines().filter(|line| !line.is_empty()).map(line).collect();
        let faulty = check(without(&lines, DiffLine::Added), Limits::BROWSER).report;
        let finding = faulty.diagnostics().find(|finding| finding.d3d12_ids.contains(&id))?;
        let has_other_error =
            faulty.diagnostics().any(|other| other.is_error() && other.statement != finding.statement);
        let fixed = check(without(&lines, DiffLine::Removed), Limits::BROWSER).report;
        let is_fixed = !fixed.diagnostics().any(|finding| finding.is_error() || finding.d3d12_ids.contains(&id));
        (is_fixed && !has_other_error).then(|| Self {
            lines,
            has_own_states,
            step: finding.step,
            rule: finding.rule.slug(),
            severity: finding.severity,
        })
    }

    pub fn faulty(&self) -> String {
        without(&self.lines, DiffLine::Added)
    }

    pub fn fixed(&self) -> String {
        without(&self.lines, DiffLine::Removed)
    }
}

/// Each template that lists the ID or the topic, if the message has its phrases.
fn stock_templates<'a>(id: &str, message: &'a Message) -> impl Iterator<Item = &'a str> {
    TEMPLATES.split("== ").skip(1).filter_map(move |section| {
        let (heading, template) = section.split_once('\n')?;
        let mut words = heading.split_whitespace();
        let is_listed = words.next()?.split(',').any(|listed| listed == id);
        (is_listed && words.all(|phrase| message.says(phrase))).then_some(template)
    })
}

fn usual_name(template: &str) -> &'static str {
    let declares = |keyword| template.contains(&print::line(&make::statement(keyword, &[NAME])));
    let kinds = [(Keyword::Swapchain, "back"), (Keyword::Buffer, "data")];
    kinds.into_iter().find(|kind| declares(kind.0)).map_or("image", |kind| kind.1)
}

/// `None` if the template wants a value that the message does not show.
fn with_values(template: &str, message: &Message) -> Option<String> {
    let number = |label| number_after(&message.words, label).map(|number| number.to_string());
    let of_family = |family| message.masks.iter().filter(move |mask| mask.family == family);
    let flags = |value: u32| Some(ResourceFlags::from_bits_retain(value.into()).spell());
    let first_flags = || of_family(Family::Flags).next().map(|mask| mask.value);
    let values: [(&str, &dyn Fn() -> Option<String>); 7] = [
        ("$STATE", &|| message.state(Role::Mentioned).map(state_faults::spell)),
        ("$FLAGS", &|| flags(first_flags()?)),
        ("$KNOWN", &|| flags(first_flags()? & !of_family(Family::Flags).next_back()?.value)),
        ("$VALUE", &|| number("valueis")),
        ("$WIDTH", &|| number("width=")),
        ("$HEIGHT", &|| number("height=")),
        ("$ARRAY", &|| number("depthorarraysize=")),
    ];
    let mut wanted = values.into_iter().filter(|value| template.contains(value.0));
    wanted.try_fold(template.to_string(), |text, (name, value)| Some(text.replace(name, &value()?)))
}
