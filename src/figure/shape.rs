//! Shapes in whole pixels, with colours by their design tokens.

use crate::finding::Subject;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// What it shows, in words, for those who cannot see it.
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// A colour of `static/css/tokens.css`, without `--bl-`.
    Token(&'static str),
    /// The same in both themes: the pixels of a picture.
    Rgb([u8; 3]),
}

impl Paint {
    pub const SURFACE: Self = Self::Token("surface");
    pub const SUNKEN: Self = Self::Token("sunken");
    pub const TEXT: Self = Self::Token("text");
    pub const MUTED: Self = Self::Token("text-muted");
    pub const FAINT: Self = Self::Token("text-faint");
    pub const LINE: Self = Self::Token("line");
    pub const STRONG_LINE: Self = Self::Token("line-strong");
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Sans,
    Mono,
}

/// What a click on a shape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Step(u32),
    /// The state of these subresources, as it was at the step.
    State(Subject, u32),
    /// Opens or closes the lane.
    Lane(Subject),
    /// Folds or unfolds a pass, by its statement.
    Pass(crate::finding::StatementId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    fill: Option<Paint>,
    stroke: Option<Paint>,
    font: Option<Font>,
    /// The content of a text.
    pub text: Option<String>,
    /// Shown on hover.
    pub title: Option<String>,
    pub link: Option<Link>,
}

impl Font {
    pub const SIZE: i32 = 11;

    /// An upper estimate, at the usual size: layout runs where no font can be measured.
    pub fn width_of(self, text: &str) -> i32 {
        let tenths = |letter: char| match (self, letter) {
            (_, '\u{1100}'..='\u{1FFF}' | '\u{2E80}'..) => 112,
            (Self::Mono, _) => 67,
            (Self::Sans, 'A'..='Z' | 'm' | 'w' | '@') => 78,
            (Self::Sans, ' ' | 'i' | 'l' | 'j' | 't' | 'f' | '.' | ',' | ':') => 38,
            (Self::Sans, _) => 66,
        };
        (text.chars().take(1000).map(tenths).sum::<i32>() + 9) / 10
    }

    /// The text, cut with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: i32) -> String {
        if self.width_of(text) <= width {
            return text.into();
        }
        match self.fitting(text, width - self.width_of("…")) {
            0 => String::new(),
            end => [&text[..end], "…"].concat(),
        }
    }

    /// The length in bytes of the longest start of the text that is no wider than `width`.
    fn fitting(self, text: &str, width: i32) -> usize {
        let ends = text.char_indices().map(|(start, letter)| start + letter.len_utf8());
        ends.take_while(|&end| self.width_of(&text[..end]) <= width).last().unwrap_or(0)
    }

    /// Breaks the text into lines no wider than `width`: at spaces, and inside a word that is too long for a line,
    /// if possible between two names of a state.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for mut word in text.split(' ') {
            if let Some(line) = lines.last_mut()
                && self.width_of(line) + self.width_of(" ") + self.width_of(word) <= width
            {
                line.extend([" ", word]);
                continue;
            }
            while !word.is_empty() {
                let end = self.fitting(word, width).max(word.ceil_char_boundary(1));
                let last_bar = word[..end].rfind('|').filter(|_| end < word.len());
                let (line, rest) = word.split_at(last_bar.map_or(end, |bar| bar + 1));
                lines.push(line.into());
                word = rest;
            }
        }
        lines
    }
}

impl Drawing {
    /// Adds wrapped text below what is there.
    pub(super) fn paragraph(&mut self, x: i32, width: i32, line_height: i32, text: &str, paint: Paint) {
        for line in Font::Sans.wrap(text, width) {
            self.shapes.push(Shape::text(x, self.height + line_height / 2, Font::Sans, line).fill(paint));
            self.height += line_height;
        }
    }
}

impl Shape {
    fn new(tag: &'static str, numbers: &[(&'static str, i32)]) -> Self {
        let attributes = numbers.iter().map(|&(name, number)| (name, number.to_string())).collect();
        Self { tag, attributes, fill: None, stroke: None, font: None, text: None, title: None, link: None }
    }

    pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::new("rect", &[("x", x), ("y", y), ("width", width.max(0)), ("height", height.max(0))])
    }

    pub fn circle(x: i32, y: i32, radius: i32) -> Self {
        Self::new("circle", &[("cx", x), ("cy", y), ("r", radius)])
    }

    /// SVG path data.
    pub fn path(data: String) -> Self {
        Self::new("path", &[]).set("d", data)
    }

    pub fn line(x1: i32, y1: i32, x2: i32, y2: i32) -> Self {
        Self::path(format!("M{x1} {y1}L{x2} {y2}"))
            .set("shape-rendering", if x1 == x2 || y1 == y2 { "crispEdges" } else { "auto" })
    }

    /// Diagonal strokes that fill a rectangle, for what is uncertain or pending.
    pub fn hatch(x: i32, y: i32, width: i32, height: i32) -> Self {
        let stroke = |offset: i32| {
            let (start, end) = ((offset - height).max(0), offset.min(width));
            format!("M{} {}l{} {}", x + start, y + offset - start, end - start, start - end)
        };
        Self::path((4..width + height).step_by(6).map(stroke).collect())
    }

    /// `y` is the middle of the letters.
    pub fn text(x: i32, y: i32, font: Font, text: impl Into<String>) -> Self {
        let shape = Self::new("text", &[("x", x), ("y", y + 4), ("font-size", Font::SIZE)]);
        Self { font: Some(font), text: Some(text.into()), ..shape }.fill(Paint::TEXT)
    }

    /// A text that is cut if it is wider than `room`.
    pub fn text_within(x: i32, y: i32, font: Font, text: &str, room: i32) -> Self {
        Self::text(x, y, font, font.fit(text, room))
    }

    /// Any other SVG attribute, such as `opacity` or `font-weight`.
    pub fn set(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.attributes.retain(|attribute| attribute.0 != name);
        self.attributes.push((name, value.into()));
        self
    }

    pub fn fill(self, paint: Paint) -> Self {
        Self { fill: Some(paint), ..self }
    }

    pub fn stroke(self, paint: Paint) -> Self {
        Self { stroke: Some(paint), ..self }
    }

    pub fn rounded(self, radius: i32) -> Self {
        self.set("rx", radius.to_string())
    }

    pub fn dashed(self) -> Self {
        self.set("stroke-dasharray", "3 3")
    }

    pub fn bold(self) -> Self {
        if self.font.is_some() { self.set("font-weight", "600") } else { self.set("stroke-width", "2") }
    }

    pub fn centred(self) -> Self {
        self.set("text-anchor", "middle")
    }

    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    pub fn link(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    /// All its SVG attributes. `token` gives the value of a design token.
    pub fn attributes(&self, token: &dyn Fn(&str) -> String) -> Vec<(&'static str, String)> {
        let colour = |paint| match paint {
            Paint::Token(name) => token(name),
            Paint::Rgb([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        };
        let mut attributes = self.attributes.clone();
        attributes.push(("fill", self.fill.map_or_else(|| "none".into(), colour)));
        attributes.extend(self.stroke.map(|stroke| ("stroke", colour(stroke))));
        attributes.extend(
            self.font.map(|font| ("font-family", token(if font == Font::Mono { "font-mono" } else { "font" }))),
        );
        attributes
    }
}
