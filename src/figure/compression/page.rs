//! A sheet as shapes, for a file.

use std::fmt::Write;

use super::{Image, Rgba, Sheet, fit};
use crate::d3d12::Choice;
use crate::figure::{Anchor, Drawing, Font, Paint, Shape, Shot};
use crate::finding::Basis;
use crate::simulate::Analysis;
use crate::wording::compression::PICTURES;

const MARGIN: i32 = 12;
const LINE: i32 = 16;

/// The whole picture at one step. `None` if the scenario has nothing to show.
pub fn drawing(analysis: &Analysis, shot: &Shot, width: i32) -> Option<Drawing> {
    let sheet = Sheet::new(analysis, shot.step, shot.last_step, shot.selected)?;
    let name = analysis.scenario.subject_name(sheet.focus.subject());
    let description = format!("{name}: {}. {}", sheet.verdict.1, sheet.alternatives().join(" "));
    let mut page = Page { shapes: Vec::new(), y: MARGIN };
    let (inner, column) = ((width - 2 * MARGIN).max(120), ((width - 4 * MARGIN) / 3).max(32));
    page.shapes.push(Shape::text(MARGIN, MARGIN + LINE / 2, Font::Mono, Font::Mono.fit(&name, inner)).bold());
    page.y += LINE;
    page.paragraph(MARGIN, inner, &sheet.facts, Paint::MUTED);
    page.paragraph(MARGIN, inner, &marked(sheet.verdict.1, Basis::Assumed), sheet.verdict.0.text());
    let title_lines = sheet.titles.iter().map(|title| Font::Sans.wrap(title, column).len() as i32).fold(1, i32::max);
    let (top, mut bottom) = (page.y + MARGIN / 2, 0);
    let size = fit(&sheet.snapshot.level, [column.min(512) as u32, 256]);
    for (index, panel) in sheet.panels().into_iter().enumerate() {
        let x = MARGIN + index as i32 * (column + MARGIN);
        page.y = top;
        page.paragraph(x, column, &sheet.titles[index], Paint::TEXT);
        page.y = top + title_lines * LINE + 2;
        page.image(x, &Image::new(&sheet.snapshot, panel, size));
        if index == 1 {
            page.legend(x, column, &sheet);
        } else {
            page.paragraph(x, column, &sheet.captions[index / 2], Paint::MUTED);
        }
        bottom = bottom.max(page.y);
    }
    page.y = bottom + MARGIN;
    page.paragraph(MARGIN, inner, sheet.primer, Paint::MUTED);
    page.y += MARGIN / 2;
    page.ledger(inner, &sheet);
    Some(Drawing { width, height: page.y + MARGIN, shapes: page.shapes, description })
}

struct Page {
    shapes: Vec<Shape>,
    /// The top of the next line.
    y: i32,
}

fn marked(claim: &str, basis: Basis) -> String {
    format!("{claim} ({})", basis.name())
}

fn filled(shape: Shape, [red, green, blue, alpha]: Rgba) -> Shape {
    let shape = shape.fill(Paint::Rgb([red, green, blue])).set("shape-rendering", "crispEdges");
    if alpha == u8::MAX { shape } else { shape.set("fill-opacity", format!("0.{:02}", u32::from(alpha) * 100 / 255)) }
}

impl Page {
    fn paragraph(&mut self, x: i32, width: i32, text: &str, paint: Paint) {
        for line in Font::Sans.wrap(text, width) {
            self.shapes.push(Shape::text(x, self.y + LINE / 2, Font::Sans, line).fill(paint));
            self.y += LINE;
        }
    }

    /// One path for each colour, of the runs that it has in each band of equal rows.
    fn image(&mut self, left: i32, image: &Image) {
        let [width, height] = image.size.map(|side| side as i32);
        let rows: Vec<&[Rgba]> = image.pixels.chunks(width as usize).collect();
        let (mut paths, mut y) = (Vec::<(Rgba, String)>::new(), self.y);
        for band in rows.chunk_by(|a, b| a == b) {
            let mut x = left;
            for run in band[0].chunk_by(|a, b| a == b) {
                let index = paths.iter().position(|path| path.0 == run[0]).unwrap_or_else(|| {
                    paths.push((run[0], String::new()));
                    paths.len() - 1
                });
                _ = write!(paths[index].1, "M{x} {y}h{0}v{1}h-{0}z", run.len(), band.len());
                x += run.len() as i32;
            }
            y += band.len() as i32;
        }
        self.shapes.push(Shape::rect(left, self.y, width, height).stroke(Paint::LINE));
        self.shapes.extend(
            paths.into_iter().filter(|path| path.0[3] > 0).map(|(color, data)| filled(Shape::path(data), color)),
        );
        self.y += height + 6;
    }

    fn legend(&mut self, x: i32, width: i32, sheet: &Sheet) {
        for entry in &sheet.legend {
            self.shapes.push(filled(Shape::rect(x, self.y + 3, 10, 10), entry.color));
            self.paragraph(x + LINE, width - LINE, &format!("{}: {}", entry.label, entry.count()), Paint::MUTED);
        }
    }

    fn ledger(&mut self, width: i32, sheet: &Sheet) {
        if let Some(barrier) = &sheet.barrier {
            for pass in &barrier.passes {
                let status = PICTURES.text(if pass.runs { "passes/runs" } else { "passes/skipped" });
                let text = format!("{}: {} {status}", barrier.heading.plain(), pass.name);
                self.paragraph(MARGIN, width, &marked(&text, Basis::Observed), Paint::TEXT);
            }
        }
        self.paragraph(MARGIN, width, &marked(PICTURES.text("cost"), Basis::Assumed), Paint::TEXT);
        let (start, room) = (MARGIN + 90, (width - 190).max(0));
        for bar in &sheet.costs {
            let (middle, length) = (self.y + LINE / 2, bar.parts.iter().sum::<u32>() as i32 * room / 1000);
            let paint = if bar.is_baseline { Paint::STRONG_LINE } else { Paint::Token("accent") };
            self.shapes.extend([
                Shape::text(MARGIN, middle, Font::Sans, bar.label).fill(Paint::MUTED),
                Shape::rect(start, middle - 4, length, 8).fill(paint).title(&bar.detail),
                Shape::text(MARGIN + width, middle, Font::Sans, &bar.amount).anchor(Anchor::End),
            ]);
            self.y += LINE;
        }
    }
}
