//! A sheet as shapes, for a file.

use std::fmt::Write;

use super::{Image, Panel, Rgba, Sheet, fit};
use crate::figure::{Drawing, Font, Paint, Shape};
use crate::simulate::Analysis;
use crate::wording::{Wording, compression::PICTURES};

const MARGIN: i32 = 12;
const LINE: i32 = 16;

impl Sheet {
    /// The whole picture.
    pub(in crate::figure) fn drawing(&self, analysis: &Analysis, width: i32) -> Drawing {
        let (name, (tone, verdict)) = (analysis.scenario.subject_name(self.focus.subject()), self.verdict);
        let (pictures, words) = (self.alternatives.join(" "), PICTURES.of(analysis.scenario.locale));
        let description =
            words.plain("description", &[("name", &name), ("verdict", &verdict), ("pictures", &pictures)]);
        let (inner, column) = ((width - 2 * MARGIN).max(120), ((width - 4 * MARGIN) / 3).max(32));
        let heading = Shape::text_within(MARGIN, MARGIN + LINE / 2, Font::Mono, &name, inner).bold();
        let mut page = Drawing { width, height: MARGIN + LINE, shapes: vec![heading], description };
        page.paragraph(MARGIN, inner, LINE, &self.facts, Paint::MUTED);
        page.paragraph(MARGIN, inner, LINE, &words.plain("verdict/assumed", &[("verdict", &verdict)]), tone.text());
        let title_lines = self.titles.iter().map(|title| Font::Sans.wrap(title, column).len() as i32).fold(1, i32::max);
        let (top, mut bottom) = (page.height + MARGIN / 2, 0);
        let size = fit(&self.snapshot.level, [column.min(512) as u32, 256]);
        for (index, panel) in self.panels().into_iter().enumerate() {
            let x = MARGIN + index as i32 * (column + MARGIN);
            page.height = top;
            page.paragraph(x, column, LINE, &self.titles[index], Paint::TEXT);
            page.height = top + title_lines * LINE + 2;
            Image::new(&self.snapshot, panel, size).add_to(&mut page, x);
            if panel == Panel::Metadata {
                for entry in &self.legend {
                    page.shapes.push(filled(Shape::rect(x, page.height + 3, 10, 10), entry.color));
                    page.paragraph(x + LINE, column - LINE, LINE, &entry.text, Paint::MUTED);
                }
            } else {
                page.paragraph(x, column, LINE, &self.captions[index / 2], Paint::MUTED);
            }
            bottom = bottom.max(page.height);
        }
        page.height = bottom + MARGIN;
        page.paragraph(MARGIN, inner, LINE, self.primer, Paint::MUTED);
        page.height += MARGIN / 2;
        self.add_ledger(words, &mut page, inner);
        Drawing { height: page.height + MARGIN, ..page }
    }

    fn add_ledger(&self, words: Wording<'_>, page: &mut Drawing, width: i32) {
        if let Some(barrier) = &self.barrier {
            for pass in &barrier.passes {
                let key = if pass.runs { "passes/line-runs" } else { "passes/line-skipped" };
                let text = words.plain(key, &[("barrier", &barrier.heading.plain()), ("pass", &pass.name)]);
                page.paragraph(MARGIN, width, LINE, &text, Paint::TEXT);
            }
        }
        page.paragraph(MARGIN, width, LINE, words.text("cost/assumed"), Paint::TEXT);
        let (start, room) = (MARGIN + 90, (width - 190).max(0));
        for bar in &self.costs {
            let (middle, length) = (page.height + LINE / 2, bar.parts.iter().sum::<u32>() as i32 * room / 1000);
            let paint = if bar.is_baseline { Paint::STRONG_LINE } else { Paint::Token("accent") };
            page.shapes.extend([
                Shape::text(MARGIN, middle, Font::Sans, bar.label).fill(Paint::MUTED),
                Shape::rect(start, middle - 4, length, 8).fill(paint).title(&bar.detail),
                Shape::text(MARGIN + width, middle, Font::Sans, &bar.amount).set("text-anchor", "end"),
            ]);
            page.height += LINE;
        }
    }
}

fn filled(shape: Shape, [red, green, blue, alpha]: Rgba) -> Shape {
    let shape = shape.fill(Paint::Rgb([red, green, blue])).set("shape-rendering", "crispEdges");
    if alpha == u8::MAX { shape } else { shape.set("fill-opacity", format!("0.{:02}", u32::from(alpha) * 100 / 255)) }
}

impl Image {
    /// One path for each colour, of the runs that it has in each band of equal rows.
    fn add_to(&self, page: &mut Drawing, left: i32) {
        let [width, height] = self.size.map(|side| side as i32);
        let rows: Vec<&[Rgba]> = self.pixels.chunks(width as usize).collect();
        let (mut paths, mut y) = (Vec::<(Rgba, String)>::new(), page.height);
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
        page.shapes.push(Shape::rect(left, page.height, width, height).stroke(Paint::LINE));
        let visible = paths.into_iter().filter(|([.., alpha], _)| *alpha > 0);
        page.shapes.extend(visible.map(|(color, data)| filled(Shape::path(data), color)));
        page.height += height + 6;
    }
}
