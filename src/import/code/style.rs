//! Writes constants and barriers the way the pasted code does.

use super::{Import, Origin};
use crate::d3d12::{Api, Family, Target};
use crate::finding::Focus;
use crate::fix::Spelling;
use crate::import::code::Language;
use crate::syntax::{Edit, Span};

const MOST_LINES_SEARCHED: usize = 1000;

pub struct Style<'a> {
    pub code: &'a str,
    pub imported: &'a Import,
    pub target: Target,
}

impl<'a> Style<'a> {
    fn spelling(&self, written: Span, family: Family) -> Option<Spelling<'a>> {
        Spelling::of_code(written.of(self.code), family, self.target)
    }

    /// `names` are short names joined by `|`, to be written in place of `old`.
    pub fn constants(&self, names: &str, family: Family, old: Span) -> String {
        let (number, is_state) = (Spelling::of_number(old.of(self.code)), family == Family::States);
        if number.is_none()
            && is_state
            && names != "COMMON"
            && let Some(known) = self.name_in_use(names, None)
        {
            return known.into();
        }
        let others = self.transitions().filter(|_| is_state).flat_map(|origin| &origin.values).map(|value| value.1);
        let spelling = number.or_else(|| [old].into_iter().chain(others).find_map(|span| self.spelling(span, family)));
        spelling.unwrap_or(Spelling::HEADER).respell(names, family, self.target)
    }

    /// How a transition, of this operand or of any, has this state: an engine's enum may have its own word for it.
    fn name_in_use(&self, names: &str, operand: Option<&str>) -> Option<&'a str> {
        let is_same = |state: &str| state == names || (state, names) == ("PRESENT", "COMMON");
        let is_constant = |span| self.spelling(span, Family::States).is_some() && !span.of(self.code).contains('\n');
        let transitions = self.transitions().filter(|origin| operand.is_none() || origin.subject() == operand);
        transitions.take(MOST_LINES_SEARCHED).find_map(|origin| {
            let mut values = origin.values.iter().filter(|value| origin.state(value.0).is_some_and(is_same));
            Some(values.find(|value| is_constant(value.1))?.1.of(self.code))
        })
    }

    /// A back buffer's `COMMON` is its `PRESENT`.
    fn state(&self, names: &str, operand: &str, old: Span) -> String {
        self.name_in_use(names, Some(operand)).map_or_else(|| self.constants(names, Family::States, old), String::from)
    }

    fn transitions(&self) -> impl Iterator<Item = &'a Origin> {
        self.imported.origins.iter().flatten().filter(|origin| origin.subject().is_some())
    }

    /// The whole transitions of exactly this operand.
    fn transitions_of(&self, operand: &str) -> impl Iterator<Item = &'a Origin> {
        self.transitions().filter(move |origin| origin.subject() == Some(operand) && !origin.is_half_of_split)
    }

    /// How the code refers to the resource, and the index that follows it in the operand.
    fn resource(&self, operand: &'a str) -> Option<(&'a str, Option<u32>)> {
        let (name, index) = match operand.strip_suffix(']').and_then(|operand| operand.rsplit_once('[')) {
            Some((name, index)) => (name, Some(index.trim_start_matches("mip=").parse().ok()?)),
            None => (operand, None),
        };
        let written = self.transitions_of(name).chain(self.transitions_of(operand)).find_map(|origin| origin.resource);
        let written = written.filter(|span| !span.is_empty()).map(|span| span.of(self.code));
        // A name that started afresh is ours, not the code's.
        Some((written.or(Some(name.trim_matches('"')).filter(|name| !name.contains('~')))?, index))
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
        for origin in self.transitions_of(operand).filter(|origin| !origin.shares_call) {
            let is_whole = origin.values.iter().all(|value| origin.call.contains(value.1))
                && self.code[origin.call.end as usize..].starts_with(';');
            if is_whole && !self.code[..origin.call.start as usize].trim_end().ends_with('=') {
                let states = origin.values.iter().map(|&(side, span)| {
                    Edit::replace(span, self.state(if side == Focus::Before { before } else { after }, operand, span))
                });
                return Some(Edit::apply_within(&states.collect::<Vec<_>>(), self.code, origin.call) + ";");
            }
        }
        let (resource, index) = self.resource(operand)?;
        let [before, after] = [before, after].map(|state| self.state(state, operand, Span::default()));
        let rest = match (self.imported.language, index) {
            (Language::Rust, _) => {
                let index = index.map_or("D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES".into(), |index| index.to_string());
                format!("Subresource: {index}, StateBefore: {before}, StateAfter: {after}")
            }
            (_, Some(index)) => format!(", {before}, {after}, {index}"),
            (_, None) => format!(", {before}, {after}"),
        };
        Some(self.barrier("Transition", resource, &rest, anchor))
    }

    pub fn uav_barrier(&self, operand: &'a str, anchor: &Origin) -> Option<String> {
        let (resource, _) = self.resource(operand).filter(|_| operand != "*")?;
        Some(self.barrier("UAV", resource, "", anchor))
    }

    /// With the helpers of d3dx12.h or of a binding. `rest` is the arguments or fields that follow the resource.
    fn barrier(&self, member: &str, resource: &str, rest: &str, anchor: &Origin) -> String {
        let list = self.list(anchor);
        let submitted = |made| format!("{{ {made}{member}({resource}{rest}); {list}ResourceBarrier(1, &barrier); }}");
        let is_terra_fx = self.code.contains("D3D12_RESOURCE_BARRIER");
        match self.imported.language {
            Language::Cpp => submitted("const auto barrier = CD3DX12_RESOURCE_BARRIER::"),
            Language::CSharp if is_terra_fx => submitted("var barrier = D3D12_RESOURCE_BARRIER.Init"),
            Language::CSharp if member == "UAV" => format!("{list}ResourceBarrierUnorderedAccessView({resource});"),
            Language::CSharp => format!("{list}ResourceBarrier{member}({resource}{rest});"),
            Language::Rust => rust_barrier(list, member, resource, rest),
        }
    }
}

fn rust_barrier(list: &str, member: &str, resource: &str, fields: &str) -> String {
    let (kind, resource) = (member.to_uppercase(), resource.trim_start_matches('&'));
    let inner =
        format!("D3D12_RESOURCE_{kind}_BARRIER {{ pResource: std::mem::transmute_copy(&{resource}), {fields} }}");
    let union = format!("D3D12_RESOURCE_BARRIER_0 {{ {member}: std::mem::ManuallyDrop::new({inner}) }}");
    format!(
        "unsafe {{ {list}ResourceBarrier(&[D3D12_RESOURCE_BARRIER {{ Type: D3D12_RESOURCE_BARRIER_TYPE_{kind}, Anonymous: {union}, ..Default::default() }}]) }};"
    )
}
