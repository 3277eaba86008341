//! The `d3ds` blocks of a Markdown page.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// One block, with what keeps its lines and columns those of the page.
pub(super) struct Block {
    /// The lines of the page before its first.
    pub lines_before: u32,
    /// With blanks in place of the indentation and quote marks that the page puts before each line.
    pub text: String,
}

pub(super) fn blocks(page: &str) -> Vec<Block> {
    let page = page.trim_start_matches('\u{FEFF}');
    let lines = crate::syntax::Lines::new(page);
    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    for (event, range) in Parser::new(page).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if is_scenario(&info) => {
                open = Some(Block { lines_before: lines.line_of(range.start as u32), text: String::new() });
            }
            (Event::Text(text), Some(block)) => {
                if (block.text.is_empty() || block.text.ends_with('\n')) && &*text != "\n" {
                    let column = lines.position(page, range.start as u32).column;
                    block.text.extend(std::iter::repeat_n(' ', column as usize - 1));
                }
                block.text += &text;
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take().map(without_directive_options)),
            _ => {}
        }
    }
    blocks
}

/// MyST puts the options of a figure on the first lines, as `:view: gds`. They become comments.
fn without_directive_options(block: Block) -> Block {
    let lines = block.text.split_inclusive('\n');
    let options = lines.take_while(|line| line.trim_start().starts_with(':')).map(str::len).sum();
    let (options, scenario) = block.text.split_at(options);
    Block { text: options.replace(':', "#") + scenario, ..block }
}

/// `d3ds`, MyST's `{d3ds}` or MkDocs' `{ .d3ds }`. A compose figure holds a value, not a scenario.
fn is_scenario(info: &str) -> bool {
    let mut words = info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| first.trim_start_matches('.').eq_ignore_ascii_case("d3ds"))
        && !words.any(|option| option.replace('"', "") == "view=compose")
}
