//! A small scenario that has the fault of a message, and the same one fixed.
//!
//! Both come from one template, in which `-` marks a line of the faulty version and `+` one of the fixed. Every
//! candidate is checked before it is offered, so a reproduction always shows the message that it claims to.

use super::compact::number_after;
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
        let id = message.id?;
        let own = state_faults::templates(message);
        let wants_own_states = !own.is_empty();
        let stock = templates(id).filter(|(phrases, _)| phrases.iter().all(|phrase| message.says(phrase)));
        let candidates = own
            .into_iter()
            .map(|template| (template, true))
            .chain(stock.map(|(_, template)| (template.into(), !wants_own_states)));
        // A layout that is wrong outside a copy queue is the fault that the model knows as a wrong state.
        let id = if id == 1334 && !state_faults::is_about_copy_queue(message) { 538 } else { id };
        let names: Vec<String> =
            message.resource.iter().map(|name| name.chars().take(64).collect()).chain(["resource".into()]).collect();
        candidates.into_iter().find_map(|(template, has_own_states)| {
            let template = with_values(&template, message)?;
            names.iter().find_map(|name| Self::checked(&template, name, message.resource.is_some(), id, has_own_states))
        })
    }

    fn checked(template: &str, name: &str, is_named: bool, id: u16, has_own_states: bool) -> Option<Self> {
        let declares = |keyword| template.contains(&print::line(&make::statement(keyword, &[NAME])));
        let kinds = [(Keyword::Swapchain, "back"), (Keyword::Buffer, "data")];
        let usual = kinds.into_iter().find(|kind| declares(kind.0)).map_or("image", |kind| kind.1);
        let name = print::name(if is_named && name != "resource" { name } else { usual });
        let line = |line: &str| {
            let change = match line.as_bytes().first() {
                Some(b'-') => DiffLine::Removed,
                Some(b'+') => DiffLine::Added,
                _ => DiffLine::Same,
            };
            (change, line[usize::from(change != DiffLine::Same)..].replace(NAME, &name))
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

/// Each template that lists the ID, with the phrases that a message must have for it.
fn templates(id: u16) -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    TEMPLATES.split("== ").skip(1).filter_map(move |section| {
        let (heading, template) = section.split_once('\n')?;
        let mut words = heading.split_whitespace();
        words.next()?.split(',').any(|listed| listed.parse() == Ok(id)).then(|| (words.collect(), template))
    })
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
