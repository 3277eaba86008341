//! Which lanes there are. A lane opens into planes, a plane into mips, and a mip into slices.

use super::Options;
use crate::d3d12::{Subresource, SubresourceBox};
use crate::figure::{Font, Link};
use crate::finding::{ResourceId, Subject};
use crate::simulate::Analysis;

pub(super) const INDENT: i32 = 10;
/// A small scenario starts with the lanes open whose subresources go separate ways.
const MOST_LANES_OPENED: usize = 14;

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub subject: Subject,
    pub label: String,
    pub depth: i32,
    /// `None` for a single subresource.
    pub is_open: Option<bool>,
}

impl Row {
    pub fn label_width(&self) -> i32 {
        Font::Mono.width_of(&self.label) + self.depth * INDENT
    }

    /// What pressing its name does.
    pub fn link(&self, step: u32) -> Link {
        if self.is_open.is_some() { Link::Lane(self.subject) } else { Link::State(self.subject, step) }
    }
}

pub(super) fn rows(analysis: &Analysis, options: &Options) -> Vec<Row> {
    let scenario = &analysis.scenario;
    let is_wanted = |resource: &ResourceId| {
        let name = scenario[*resource].name.of(&scenario.text);
        options.only.as_ref().is_none_or(|only| only.split(',').any(|wanted| wanted.trim().trim_matches('"') == name))
    };
    let resources: Vec<ResourceId> = (0..scenario.resources.len()).map(ResourceId::new).filter(is_wanted).collect();
    let mut room = MOST_LANES_OPENED.saturating_sub(resources.len());
    let mut rows = Vec::new();
    for resource in resources {
        let whole = scenario[resource].whole(resource);
        let (count, parts) = (scenario[resource].shape.count(), children(analysis, whole).len());
        let starts_open =
            parts <= room && analysis.trace.changes_of(resource, 0..u32::MAX).any(|change| change.slots != (0..count));
        room -= if starts_open { parts } else { 0 };
        let row = Row { subject: whole, label: scenario.resource_name(resource), depth: 0, is_open: Some(starts_open) };
        add(analysis, options, row, &mut rows);
    }
    rows
}

fn add(analysis: &Analysis, options: &Options, row: Row, rows: &mut Vec<Row>) {
    let SubresourceBox { first, last } = row.subject.subresources;
    let is_open =
        row.is_open.filter(|_| first != last).map(|starts_open| starts_open != options.toggled.contains(&row.subject));
    let (subject, depth) = (row.subject, row.depth + 1);
    rows.push(Row { is_open, ..row });
    if is_open == Some(true) {
        for (label, subject) in children(analysis, subject) {
            add(analysis, options, Row { subject, label, depth, is_open: Some(false) }, rows);
        }
    }
}

fn children(analysis: &Analysis, parent: Subject) -> impl ExactSizeIterator<Item = (String, Subject)> {
    let declaration = &analysis.scenario[parent.resource];
    let SubresourceBox { first, last } = parent.subresources;
    let (key, range, set): (_, _, fn(Subresource, u32) -> Subresource) = if first.plane < last.plane {
        ("lane/plane", first.plane..last.plane + 1, |at, plane| Subresource { plane, ..at })
    } else if first.mip < last.mip {
        ("lane/mip", first.mip..last.mip + 1, |at, mip| Subresource { mip, ..at })
    } else {
        ("lane/slice", first.slice..last.slice + 1, |at, slice| Subresource { slice, ..at })
    };
    range.map(move |number| {
        let key = match key {
            "lane/plane" if declaration.description.format.has_stencil() => {
                ["lane/depth", "lane/stencil"][number.min(1) as usize]
            }
            "lane/mip" if !declaration.is_described() => "lane/index",
            _ => key,
        };
        let subresources = SubresourceBox { first: set(first, number), last: set(last, number) };
        (
            super::WORDS.of(analysis.scenario.locale).sentence(key, &[("number", number.into())]).plain(),
            Subject { subresources, ..parent },
        )
    })
}
