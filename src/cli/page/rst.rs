//! The directives and literal blocks of reStructuredText.

use super::{Block, Figure, Line};

pub(super) fn figures(lines: &[Line<'_>]) -> Vec<Figure> {
    // A block that names no language has that of the last `highlight` directive.
    let (mut figures, mut rest, mut language) = (Vec::new(), lines, "");
    while let Some((line, following)) = rest.split_first() {
        rest = following;
        let content = line.text[line.lead()..].trim_end();
        let explicit = content.strip_prefix("..").filter(|after| after.is_empty() || after.starts_with([' ', '\t']));
        let directive = explicit.and_then(|after| after.split_once("::"));
        let (block, argument) = match directive.map(|(name, argument)| (name.trim(), argument.trim())) {
            Some(("highlight", argument)) => {
                language = argument;
                continue;
            }
            Some((name, "")) => (Block::of_directive(name, language), ""),
            Some((name, argument)) => (Block::of_directive(name, argument), argument),
            // A comment. An empty one only ends what comes before it.
            None if explicit == Some("") && rest.first().is_none_or(Line::is_blank) => continue,
            None if explicit.is_some() => (Block::Code, ""),
            None if content.ends_with("::") => (Block::of_directive("code", language), ""),
            None => continue,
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
