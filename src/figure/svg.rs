//! A drawing as a file that needs no style sheet or script.

use super::{Drawing, Paint, Shape};
use crate::d3d12::choices;

choices! {
    #[derive(Default)]
    pub enum Theme {
        #[default]
        Light = "light",
        Dark = "dark",
    }
}

const TOKENS: &str = include_str!("../../static/css/tokens.css");

impl Theme {
    fn token(self, name: &str) -> String {
        let declared =
            TOKENS.lines().find_map(|line| line.trim().strip_prefix("--bl-")?.strip_prefix(name)?.strip_prefix(": "));
        let value = declared.unwrap_or_default().trim_end_matches(';');
        let pair = value.strip_prefix("light-dark(").and_then(|pair| pair.trim_end_matches(')').split_once(", "));
        pair.map_or(value, |(light, dark)| if self == Self::Light { light } else { dark }).into()
    }
}

impl Drawing {
    pub fn to_svg(&self, theme: Theme) -> String {
        let Self { width, height, .. } = *self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n",
            escaped(&self.description)
        );
        let background = Shape::rect(0, 0, width, height).fill(Paint::SURFACE);
        for shape in [&background].into_iter().chain(&self.shapes) {
            svg.extend(["<", shape.tag]);
            for (name, value) in shape.attributes(&|name| theme.token(name)) {
                svg.extend([" ", name, "=\"", &escaped(&value), "\""]);
            }
            svg.extend([">", &escaped(shape.text.as_deref().unwrap_or_default())]);
            if let Some(title) = &shape.title {
                svg.extend(["<title>", &escaped(title), "</title>"]);
            }
            svg.extend(["</", shape.tag, ">\n"]);
        }
        svg + "</svg>\n"
    }
}

/// XML has no way to write most control characters, so they become spaces.
fn escaped(text: &str) -> String {
    let printable = text.replace(
        |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    );
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
