//! Writes constants and barriers the way the pasted code does.

use super::{Import, Origin};
use crate::d3d12::{Api, Family, Target};
use crate::finding::Focus;
use crate::import::code::Language;
use crate::syntax::pasted::find_constant;
use crate::syntax::{Edit, Span, Statement, read_number};

const MOST_LINES_SEARCHED: usize = 1000;

pub struct Style<'a> {
    code: &'a str,
    imported: &'a Import,
    target: Target,
}

fn pascal_case(name: &str) -> String {
    name.split('_')
        .flat_map(|word| [word[..word.len().min(1)].to_string(), word[word.len().min(1)..].to_lowercase()])
        .collect()
}

impl<'a> Style<'a> {
    pub fn new(code: &'a str, imported: &'a Import, target: Target) -> Self {
        Self { code, imported, target }
    }

    /// What stands before the short name in this spelling of a constant, and whether that is in PascalCase.
    fn pattern(&self, written: Span, family: Family) -> Option<(&'a str, bool)> {
        let sample = written
            .of(self.code)
            .split('|')
            .next()?
            .trim_matches(|letter: char| letter.is_whitespace() || "()".contains(letter));
        let member = sample
            .rsplit(['.', ':'])
            .next()
            .filter(|member| member.starts_with(char::is_uppercase) && !member.contains("XBOX"))?;
        let is_pascal = member.contains(char::is_lowercase);
        let own = find_constant(member, family, self.target)
            .map(|constant| if is_pascal { pascal_case(&constant.name) } else { constant.name.clone() });
        let marker = || ["STATE_", "FLAG_"].iter().find_map(|marker| Some(sample.rfind(marker)? + marker.len()));
        let qualifier =
            || (member.len() < sample.len() && sample.contains(['S', 'F'])).then_some(sample.len() - member.len());
        let length = own.and_then(|name| Some(sample.strip_suffix(&name)?.len())).or_else(marker).or_else(qualifier)?;
        Some((&sample[..length], is_pascal))
    }

    /// `names` are short names joined by `|`, to be written in place of `old`.
    pub fn constants(&self, names: &str, family: Family, old: Span) -> String {
        let constants = || names.split('|').map(|name| family.find(name.trim(), self.target).ok_or(name));
        let old_text = old.of(self.code);
        if read_number(old_text).is_ok_and(|number| number > 0)
            && let Ok(bits) = constants().try_fold(0, |bits, constant| constant.map(|it| bits | it.value))
        {
            return if old_text.starts_with("0x") { format!("{bits:#X}") } else { bits.to_string() };
        }
        if let Some(known) =
            self.spelling_in_use(names, "barrier ").filter(|_| family == Family::States && names != "COMMON")
        {
            return known.into();
        }
        let others = self.imported.origins.iter().flatten().flat_map(|origin| &origin.values);
        let others = others
            .filter(|value| family == Family::States && matches!(value.0, Focus::Before | Focus::After))
            .map(|value| value.1);
        let pattern = [old].into_iter().chain(others).find_map(|written| self.pattern(written, family));
        let spelt = constants().map(|constant| match (constant, pattern) {
            (Ok(constant), Some((prefix, true))) => [prefix, &pascal_case(&constant.name)].concat(),
            (Ok(constant), Some((prefix, false))) if constant.surface().is_none() => [prefix, &constant.name].concat(),
            (Ok(constant), _) => constant.full_name(),
            (Err(number), _) => number.into(),
        });
        spelt.collect::<Vec<_>>().join(" | ")
    }

    /// How a barrier line that starts so has this state in the code: an engine's enum may have its own word for it.
    fn spelling_in_use(&self, names: &str, start: &str) -> Option<&'a str> {
        let lines = self.imported.scenario.lines().map(str::trim_start).zip(&self.imported.origins);
        let is_same = |line: &str, focus| {
            value_of(line, focus).is_some_and(|state| state == names || (state, names) == ("PRESENT", "COMMON"))
        };
        lines.filter(|line| line.0.starts_with(start)).take(MOST_LINES_SEARCHED).find_map(|(line, origin)| {
            let is_constant = |written: Span| {
                self.pattern(written, Family::States).is_some() && !written.of(self.code).contains('\n')
            };
            let found = origin.as_ref()?.values.iter().find(|value| is_same(line, value.0) && is_constant(value.1))?;
            Some(found.1.of(self.code))
        })
    }

    /// A back buffer's `COMMON` is its `PRESENT`.
    fn state(&self, names: &str, operand: &str, old: Span) -> String {
        self.spelling_in_use(names, &format!("barrier {operand} "))
            .map_or_else(|| self.constants(names, Family::States, old), String::from)
    }

    /// The transitions of exactly this operand.
    fn transitions_of(&self, operand: &str) -> impl Iterator<Item = &'a Origin> {
        let lines = self.imported.scenario.lines().zip(&self.imported.origins);
        lines
            .filter(move |(line, _)| {
                line.split_whitespace().take(2).eq(["barrier", operand])
                    && !line.ends_with(" begin")
                    && !line.ends_with(" end")
            })
            .filter_map(|line| line.1.as_ref())
    }

    /// How the code refers to the resource, and the index that follows it in the operand.
    fn resource(&self, operand: &'a str) -> Option<(&'a str, Option<u32>)> {
        let (name, index) = match operand.strip_suffix(']').and_then(|operand| operand.rsplit_once('[')) {
            Some((name, index)) => (name, Some(index.trim_start_matches("mip=").parse().ok()?)),
            None => (operand, None),
        };
        let written = self
            .transitions_of(name)
            .chain(self.transitions_of(operand))
            .find_map(|origin| origin.resource)
            .filter(|span| !span.is_empty());
        // A name that started afresh is ours, not the code's.
        Some((
            written
                .map(|span| span.of(self.code))
                .or(Some(name.trim_matches('"')).filter(|name| !name.contains('~')))?,
            index,
        ))
    }

    /// What stands before the method in a call on the command list, as in `list->`.
    fn list(&self, anchor: &Origin) -> &'a str {
        let list_of = |origin: &Origin| {
            let callee = origin.call.of(self.code).split('(').next()?;
            let object = callee.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
            let method = callee[object.len()..].trim_end_matches("Transition");
            (object.ends_with(['.', '>']) && Api::find(method)?.is_recorded()).then_some(object)
        };
        let usual = if self.imported.language == Language::Cpp { "commandList->" } else { "list." };
        [anchor].into_iter().chain(self.imported.origins.iter().flatten()).find_map(list_of).unwrap_or(usual)
    }

    pub fn transition(&self, operand: &'a str, before: &str, after: &str, anchor: &Origin) -> Option<String> {
        // A statement that is a whole barrier on the same resource shows best how this code writes one.
        let copied = self.transitions_of(operand).filter(|origin| !origin.shares_call).find_map(|origin| {
            let is_whole = origin.values.iter().all(|value| origin.call.contains(value.1))
                && self.code[origin.call.end as usize..].starts_with(';');
            let is_statement = !self.code[..origin.call.start as usize].trim_end().ends_with('=');
            let state = |&(focus, span): &(Focus, Span)| {
                Edit::replace(span, self.state(if focus == Focus::Before { before } else { after }, operand, span))
            };
            (is_whole && is_statement).then(|| {
                applied_within(origin.call, self.code, &origin.values.iter().map(state).collect::<Vec<_>>()) + ";"
            })
        });
        if copied.is_some() {
            return copied;
        }
        let ((resource, index), list) = (self.resource(operand)?, self.list(anchor));
        let [before, after] = [before, after].map(|state| self.state(state, operand, Span::default()));
        let part = index.map_or(String::new(), |index| format!(", {index}"));
        Some(match self.imported.language {
            Language::Cpp => self.submitted(&format!("Transition({resource}, {before}, {after}{part})"), list),
            Language::CSharp if !self.code.contains("D3D12_RESOURCE_BARRIER") => {
                format!("{list}ResourceBarrierTransition({resource}, {before}, {after}{part});")
            }
            Language::CSharp => self.submitted(&format!("Transition({resource}, {before}, {after}{part})"), list),
            Language::Rust => {
                let index = index.map_or("D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES".into(), |index| index.to_string());
                let fields = format!("Subresource: {index}, StateBefore: {before}, StateAfter: {after}");
                rust_barrier(list, "TRANSITION", "Transition", resource, &fields)
            }
        })
    }

    pub fn uav_barrier(&self, operand: &'a str, anchor: &Origin) -> Option<String> {
        let (resource, list) = (self.resource(operand).filter(|_| operand != "*")?.0, self.list(anchor));
        Some(match self.imported.language {
            Language::CSharp if !self.code.contains("D3D12_RESOURCE_BARRIER") => {
                format!("{list}ResourceBarrierUnorderedAccessView({resource});")
            }
            Language::Rust => rust_barrier(list, "UAV", "UAV", resource, ""),
            _ => self.submitted(&format!("UAV({resource})"), list),
        })
    }

    /// With the helpers of d3dx12.h, or of TerraFX.
    fn submitted(&self, barrier: &str, list: &str) -> String {
        let made = if self.imported.language == Language::Cpp {
            "const auto barrier = CD3DX12_RESOURCE_BARRIER::"
        } else {
            "var barrier = D3D12_RESOURCE_BARRIER.Init"
        };
        format!("{{ {made}{barrier}; {list}ResourceBarrier(1, &barrier); }}")
    }
}

fn rust_barrier(list: &str, kind: &str, member: &str, resource: &str, fields: &str) -> String {
    let resource = resource.trim_start_matches('&');
    let inner =
        format!("D3D12_RESOURCE_{kind}_BARRIER {{ pResource: std::mem::transmute_copy(&{resource}), {fields} }}");
    let union = format!("D3D12_RESOURCE_BARRIER_0 {{ {member}: std::mem::ManuallyDrop::new({inner}) }}");
    format!(
        "unsafe {{ {list}ResourceBarrier(&[D3D12_RESOURCE_BARRIER {{ Type: D3D12_RESOURCE_BARRIER_TYPE_{kind}, Anonymous: {union}, ..Default::default() }}]) }};"
    )
}

/// The text of `whole` after these edits, which lie inside it.
pub fn applied_within(whole: Span, text: &str, edits: &[Edit]) -> String {
    let inside = |offset: u32| offset.clamp(whole.start, whole.end) - whole.start;
    let shifted = edits
        .iter()
        .map(|edit| Edit::replace(Span { start: inside(edit.span.start), end: inside(edit.span.end) }, &edit.text));
    Edit::apply(&shifted.collect::<Vec<_>>(), whole.of(text))
}

pub fn value_of(line: &str, focus: Focus) -> Option<&str> {
    let statement = Statement::at(line, Span::new(0, line.len()));
    let term = match focus {
        Focus::Before => statement.before(),
        Focus::Option(key) => statement.option(key),
        _ => statement.after(),
    };
    let text = term?.span.of(line);
    Some(if matches!(focus, Focus::Option(_)) { text.split_once('=').map_or(text, |option| option.1) } else { text })
}
