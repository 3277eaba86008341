//! The directives and literal blocks of reStructuredText.

use super::{Block, Figure, Line, is_scenario_language};

pub(super) fn figures(lines: &[Line<'_>]) -> Vec<Figure> {
    // A block that names no language has that of the last `highlight` directive.
    let (mut figures, mut rest, mut language) = (Vec::new(), lines, "");
    while let Some((line, following)) = rest.split_first() {
        rest = following;
        let content = line.text[line.lead()..].trim_end();
        let explicit = content.strip_prefix("..").filter(|after| after.is_empty() || after.starts_with([' ', '\t']));
        let (block, argument) =
            match explicit.map(|after| after.split_once("::").map(|(name, more)| (name.trim(), more.trim()))) {
                Some(Some(("highlight", argument))) => {
                    language = argument;
                    continue;
                }
                Some(Some((name, argument))) => {
                    (Block::of_directive(name, if argument.is_empty() { language } else { argument }), argument)
                }
                // A comment. An empty one only ends what comes before it.
                Some(None) if explicit != Some("") || rest.first().is_some_and(|next| !next.is_blank()) => {
                    (Block::Code, "")
                }
                None if content.ends_with("::") => {
                    (if is_scenario_language(language) { Block::Scenario } else { Block::Code }, "")
                }
                _ => continue,
            };
        if block != Block::Container {
            let body;
            (body, rest) =
                rest.split_at(rest.iter().take_while(|next| next.is_blank() || next.indent() > line.lead()).count());
            figures.extend(block.figures(line, argument, body));
        }
    }
    figures
}
