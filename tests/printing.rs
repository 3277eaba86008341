//! The parser reads back whatever the printer writes.

mod support;

use barrier_lab::internals::d3d12::Choice;
use barrier_lab::internals::syntax::print::{self, Printer};
use barrier_lab::internals::syntax::{Key, Keyword, NewStatement, Parser, TermKind, TokenKind, make};
use fastrand::Rng;
use support::random::pick;

/// A statement as a test expects it, or as the parser found it.
#[derive(Debug, PartialEq)]
enum Line {
    Statement { keyword: Keyword, terms: Vec<Term>, opens_block: bool },
    Close,
}

#[derive(Debug, PartialEq)]
enum Term {
    Names(Option<Key>, Vec<String>),
    Arrow,
}

fn random_name(rng: &mut Rng) -> String {
    const PARTS: [&str; 32] = [
        "a", "image", "_", "1", "0x4", "KB", "gds", "cpu", "barrier", "end", " ", "\t", "\n", "\r", "\"", "“", "”",
        "#", "//", "->", "→", ",", "|", "=", "{", "}", "[", "@", "影", "é", "😀", "\u{200D}",
    ];
    (0..rng.usize(..4)).map(|_| pick(rng, &PARTS)).collect()
}

/// As it is printed, and as it should be read. No name can hold a quote or a control character.
fn name_pair(rng: &mut Rng) -> (String, String) {
    let name = random_name(rng);
    (print::name(&name), name.replace('"', "'").replace(char::is_control, " "))
}

fn random_statement(rng: &mut Rng, depth: usize, expected: &mut Vec<Line>) -> NewStatement {
    let keyword = pick(rng, Keyword::ALL);
    let (mut statement, mut terms) = (make::statement(keyword, &[]), Vec::new());
    let (written, subjects): (Vec<String>, Vec<String>) = (0..rng.usize(..3)).map(|_| name_pair(rng)).unzip();
    written.iter().for_each(|subject| statement.add_subject(subject));
    terms.extend((!subjects.is_empty()).then_some(Term::Names(None, subjects)));
    for _ in 0..rng.usize(..5) {
        let ((written, name), key) = (name_pair(rng), pick(rng, &Key::ALL[..3]));
        match (rng.u8(..3), terms.last_mut()) {
            (0, _) => {
                statement = statement.operand(&written);
                terms.push(Term::Names(None, vec![name]));
            }
            (1, _) => {
                statement = statement.to(&written);
                terms.extend([Term::Arrow, Term::Names(None, vec![name])]);
            }
            (_, Some(Term::Names(Some(last), list))) if *last == key => {
                statement = statement.key(key, &written);
                list.push(name);
            }
            _ => {
                statement = statement.key(key, &written);
                terms.push(Term::Names(Some(key), vec![name]));
            }
        }
    }
    if rng.bool() {
        statement = statement.comment(&random_name(rng));
    }
    let opens_block = depth > 0 && keyword.opens_block();
    expected.push(Line::Statement { keyword, terms, opens_block });
    if opens_block {
        statement = statement.block((0..rng.usize(..4)).map(|_| random_statement(rng, depth - 1, expected)).collect());
        expected.push(Line::Close);
    }
    statement
}

fn parsed(text: &str) -> Vec<Line> {
    let (mut parser, mut lines) = (Parser::new(text), Vec::new());
    while let Some(statement) = parser.next_statement() {
        let Some(keyword) = statement.keyword() else {
            assert_eq!(statement.head.kind, TokenKind::CloseBrace, "{text}");
            lines.push(Line::Close);
            continue;
        };
        let terms = statement.terms.iter().map(|term| {
            if term.kind == TermKind::Arrow {
                return Term::Arrow;
            }
            let names = statement.value(term).items().map(|item| item.name().unwrap_or_else(|| panic!("{text}")));
            Term::Names(statement.key(term), names.map(|name| name.of(text).into()).collect())
        });
        lines.push(Line::Statement { keyword, terms: terms.collect(), opens_block: statement.brace.is_some() });
    }
    lines
}

#[test]
fn any_statement_with_any_names_is_read_back() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..10_000 {
        let mut expected = Vec::new();
        let mut printer = Printer::new(pick(rng, &["\n", "\r\n", "\r", "\n    "]), pick(rng, &["  ", "\t"]));
        (0..2).for_each(|_| printer.statement(&random_statement(rng, 2, &mut expected)));
        assert_eq!(parsed(&printer.text), expected, "{}", printer.text);
    }
}

#[test]
fn blocks_are_indented_and_only_several_barriers_are_batched() {
    let barriers = vec![make::transition("a", Some("COMMON"), "COPY_DEST"), make::transition("b", None, "COMMON")];
    let commands = [make::barrier_call(barriers[..1].to_vec()), make::barrier_call(barriers)].concat();
    let expected = "\
execute copy {
  barrier a COMMON -> COPY_DEST
  batch {
    barrier a COMMON -> COPY_DEST
    barrier b -> COMMON
  }
}
";
    assert_eq!(print::text(&[make::execute("copy", commands)]), expected);
}
