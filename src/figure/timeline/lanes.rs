//! A lane for each resource: its states, layouts or accesses as bands, with marks for what changed them and what used them.

use std::ops::Range;

use super::bands::Band;
use super::marks::Mark;
use super::rows::{INDENT, Row};
use super::{LANE_HEIGHT, Painter, labels};
use crate::d3d12::Choice;
use crate::figure::{Drawing, Font, Link, Paint, Shape, Tone};
use crate::finding::{Finding, HeapId, ResourceId, Subject, Value};
use crate::scenario::{Declaration, Placement};
use crate::simulate::{Cause, Status, StatusKind};

const BAND_HEIGHT: i32 = 22;
/// More rivals for the same bytes than this are not traced.
const MOST_RIVALS: usize = 16;

impl Painter<'_> {
    pub(super) fn lanes(mut self) -> Drawing {
        let (timeline, height) = (self.timeline, self.timeline.lanes_height());
        let in_view = self.viewport.rows.start.max(0)..self.viewport.rows.end.min(height);
        let rows = timeline.rows.iter().zip((0..).map(|index| index * LANE_HEIGHT + 4));
        let rows = rows.skip((in_view.start / LANE_HEIGHT) as usize).take_while(|(_, top)| *top < in_view.end);
        self.cursor(in_view.clone());
        rows.clone().for_each(|(row, top)| self.lane(row, top));
        self.playhead(in_view.clone());
        rows.for_each(|(row, top)| self.lane_faults(row, top));
        let values = [("count", (timeline.rows.len() as u64).into())];
        self.finish(height, &["lanes/", timeline.legend.subject()].concat(), &values)
    }

    fn lane(&mut self, row: &Row, top: i32) {
        self.label(row, top);
        let rivals = self.heap_bar(row, top);
        let bands = self.bands(row.subject, &rivals);
        let ends =
            bands.iter().skip(1).map(|band| self.edges(band.first_step).0).chain([self.edges(self.steps.end - 1).1]);
        for (band, right) in bands.iter().zip(ends.collect::<Vec<_>>()) {
            self.band(row, band, right, top);
        }
        if !self.is_roomy() || row.is_open == Some(true) {
            return;
        }
        for band in &bands {
            if let Some(mark) = band.mark {
                self.shapes.extend(mark.shapes(self.edges(band.first_step).0, top + BAND_HEIGHT / 2));
            }
        }
        self.uses(row.subject, &bands, top);
    }

    fn label(&mut self, row: &Row, top: i32) {
        let (x, y) = (12 + row.depth * INDENT, top + BAND_HEIGHT / 2);
        let is_touched =
            self.analysis.trace.uses(self.viewport.step).iter().any(|used| overlaps(used.subject(), row.subject));
        let is_selected = self.viewport.selected == Some(row.subject);
        let name = self.analysis.scenario.subject_name(row.subject);
        let area = Shape::rect(4, top, self.gutter - 12, BAND_HEIGHT).rounded(4);
        let area = area.title(name).link(row.link(self.viewport.step));
        self.push(if is_selected { area.fill(Tone::Accent.fill()) } else { area });
        let room = self.gutter - x - if row.is_open.is_some() { 24 } else { 10 };
        let label = Shape::text_within(x, y, Font::Mono, &row.label, room);
        self.push(if is_touched || is_selected {
            label.fill(Tone::Accent.text()).bold()
        } else {
            label.fill(if row.depth > 0 { Paint::FAINT } else { Paint::TEXT })
        });
        if let Some(is_open) = row.is_open {
            let chevron = if is_open { "m-3.5-1.5l3.5 3.5 3.5-3.5" } else { "m-1.5-3.5l3.5 3.5-3.5 3.5" };
            let chevron = Shape::path(format!("M{} {y}{chevron}", self.gutter - 17));
            self.push(chevron.stroke(Paint::FAINT).set("stroke-width", "1.5"));
        }
    }

    fn band(&mut self, row: &Row, band: &Band, right: i32, top: i32) {
        let (scenario, resource) = (&self.analysis.scenario, row.subject.resource);
        let left = self.edges(band.first_step).0;
        if right <= left {
            return;
        }
        let name =
            |status: &Status| status.name(scenario, resource).unwrap_or_else(|| self.wording.text("unknown").into());
        let describe = |status: &Status| match status.after_split().map(|after| name(&after)) {
            Some(after) if status.enhanced.is_none() || after != name(status) => format!("{} → {after}", name(status)),
            _ => name(status),
        };
        let mut label = band.statuses.iter().map(describe).collect::<Vec<_>>().join(", ");
        let is_all = |kind| band.statuses.iter().all(|status| status.kind() == Some(kind));
        let is_legacy = self.timeline.legend.is_mixed() && is_all(StatusKind::State);
        let (mut tone, mut title) = match &band.statuses[..] {
            [only] => {
                let key = match only.kind() {
                    Some(StatusKind::Layout) => "band/layout",
                    Some(StatusKind::Access) => "band/access",
                    Some(StatusKind::State) if is_legacy => "band/legacy",
                    Some(StatusKind::State) | None => "band",
                };
                let parts = [("why", self.wording.origin(self.analysis, resource, only))];
                (Tone::of_status(only), self.wording.compound(key, &[("state", label.as_str().into())], &parts).plain())
            }
            several => {
                let key =
                    if several.iter().any(|status| status.enhanced.is_some()) { "mixed/layouts" } else { "mixed" };
                (Tone::Neutral, self.say(key, &[("states", label.as_str().into())]))
            }
        };
        if scenario[resource].is_staging() {
            // Its heap limits its accesses, so `COMMON` would promise too much.
            let is_unnamed = |status: &Status| status.enhanced.is_some() && status.origin.cause != Cause::Barrier;
            let key = if band.statuses.iter().all(is_unnamed) { "staging/heap" } else { "staging" };
            label = self.say(key, &[("state", label.into()), ("heap", scenario[resource].heap_type.name().into())]);
            tone = Tone::Neutral;
        }
        let body = Shape::rect(left + 1, top, right - left - 2, BAND_HEIGHT).stroke(tone.border());
        let mut body = body.rounded(if is_legacy { BAND_HEIGHT / 2 } else { 4 });
        if let Some(holder) = band.holder {
            let values = [("state", label.as_str().into()), ("other", holder.into())];
            let key =
                if band.statuses.iter().any(|it| it.enhanced.is_some()) { "evicted/enhanced" } else { "evicted-title" };
            (label, title) = (self.say("evicted", &values), self.say(key, &values));
            body = body.dashed();
        } else {
            let opacity = if matches!(tone, Tone::Neutral | Tone::Common) { ".35" } else { ".6" };
            body = body.fill(tone.fill()).set("stroke-opacity", opacity);
        }
        self.push(body.title(title).link(Link::State(row.subject, band.first_step)));
        if band.statuses.iter().any(|status| status.split.is_some()) {
            let hatch = Shape::hatch(left + 1, top, right - left - 2, BAND_HEIGHT);
            self.push(hatch.stroke(tone.border()).set("opacity", ".4"));
        }
        if band.statuses.iter().any(|status| status.state.is_some_and(|state| !state.preserve.is_empty())) {
            self.push(Shape::rect(left + 3, top, right - left - 6, 3).fill(Tone::Xbox.border()));
        }
        let indent = if is_legacy || (band.mark.is_some() && self.is_roomy()) { 9 } else { 6 };
        let label = labels::fitted(&label, right - left - indent - 5);
        self.push(Shape::text(left + indent, top + BAND_HEIGHT / 2 - 1, Font::Mono, label).fill(tone.text()));
    }

    fn uses(&mut self, subject: Subject, bands: &[Band], top: i32) {
        let (scenario, trace) = (&self.analysis.scenario, &self.analysis.trace);
        let mentions = trace.mentions(subject.resource);
        let in_view = mentions[mentions.partition_point(|&step| step < self.steps.start)..].iter().copied();
        let (mut last_x, end) = (None, self.steps.end);
        for number in in_view.take_while(|&step| step < end) {
            let Some(statement) = trace.step(number).map(|step| step.statement) else { continue };
            // A barrier that begins a band has its mark there.
            let band = bands.binary_search_by_key(&number, |band| band.first_step).map(|index| &bands[index]);
            if scenario[statement].command.is_enhanced() && band.is_ok_and(|band| band.mark.is_some()) {
                continue;
            }
            let uses = trace.uses(number).iter().filter(|used| overlaps(used.subject(), subject));
            let Some(mark) = uses.filter_map(|used| Mark::of_use(scenario, statement, used.usage)).max() else {
                continue;
            };
            let x = self.middle(number);
            if last_x.replace(x) != Some(x) {
                let shapes = mark.shapes(x, top + BAND_HEIGHT);
                self.shapes.extend(shapes.into_iter().map(|shape| shape.link(Link::Step(number))));
            }
        }
    }

    /// A bar under the name shows its bytes in the heap. Returns the resources that share them.
    fn heap_bar(&mut self, row: &Row, top: i32) -> Vec<ResourceId> {
        let (scenario, resource) = (&self.analysis.scenario, row.subject.resource);
        let Some((heap, own)) = extent(&scenario[resource]) else { return Vec::new() };
        let tenants = (0..scenario.resources.len()).map(ResourceId::new).filter_map(|other| {
            extent(&scenario[other]).filter(|(other_heap, _)| *other_heap == heap).map(|(_, bytes)| (other, bytes))
        });
        let overlapping = tenants.clone().filter(|(_, bytes)| bytes.start < own.end && own.start < bytes.end);
        let rivals = overlapping.map(|tenant| tenant.0).filter(|&other| other != resource).take(MOST_RIVALS).collect();
        if row.depth == 0 {
            let (room, used) = (self.gutter - 24, tenants.map(|tenant| tenant.1.end).max().unwrap_or(1));
            let x = |byte: u64| 12 + (u128::from(byte) * room as u128 / u128::from(used.max(1))) as i32;
            let values = [("heap", heap.into()), ("first", own.start.into()), ("end", own.end.into())];
            let bar = |left, width| Shape::rect(left, top + BAND_HEIGHT - 2, width, 3).rounded(1);
            self.push(bar(12, room).fill(Paint::LINE).title(self.say("heap-bytes", &values)));
            self.push(bar(x(own.start), (x(own.end) - x(own.start)).max(2)).fill(Paint::STRONG_LINE));
        }
        rivals
    }

    /// Each fault, joined by a line to the step that caused it.
    fn lane_faults(&mut self, row: &Row, top: i32) {
        let declaration = &self.analysis.scenario[row.subject.resource];
        let concerns = |finding: &Finding| match &finding.resource {
            Some(Value::Subject(subject)) => overlaps(*subject, row.subject) && row.is_open != Some(true),
            Some(Value::Resource(resource)) => *resource == row.subject.resource && row.depth == 0,
            _ => finding.statement == declaration.span && row.depth == 0,
        };
        for (step, finding) in self.faults().filter(|(_, finding)| concerns(finding)) {
            let (x, y) = (self.middle(step), top + BAND_HEIGHT);
            let cause = finding.related.first().and_then(|related| related.step);
            let cause = cause.filter(|cause| (1..=self.timeline.last_step).contains(cause));
            if let Some(from) = cause.map(|cause| self.middle(cause)).filter(|&from| from != x) {
                let paint = Tone::of_severity(finding.severity).border();
                self.push(Shape::path(format!("M{from} {y}v4H{x}")).stroke(paint).set("stroke-width", "1.5").dashed());
                self.push(Shape::circle(from, y, 3).fill(paint));
            }
            self.fault_mark(x, y - 1, step, finding);
        }
    }
}

fn overlaps(first: Subject, second: Subject) -> bool {
    first.resource == second.resource && first.subresources.intersection(second.subresources).is_some()
}

fn extent(declaration: &Declaration) -> Option<(HeapId, Range<u64>)> {
    let Placement::Placed { heap, offset } = declaration.placement else { return None };
    Some((heap, offset..offset.saturating_add(declaration.description.raw_bytes())))
}
