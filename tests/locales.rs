//! In the pseudo-locale every vowel from a catalogue has an accent, so a plain word is one that bypassed them.

mod support;

use std::collections::BTreeSet;

use barrier_lab::internals::d3d12::Choice;
use barrier_lab::internals::finding::Rule;
use barrier_lab::internals::syntax::{Key, Keyword};
use barrier_lab::{Action, Document, Limits, Locale};
use support::{command, command_in, files};

/// Lower-case words with a plain vowel, outside code, links and the tags of SVG. Constants and API names are not such.
fn plain_words(text: &str) -> BTreeSet<String> {
    let prose = text.split('`').step_by(2).flat_map(|part| part.split(' ')).filter(|word| !word.contains("://"));
    let words = prose.flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let is_plain = |word: &&str| {
        word.len() > 1
            && word.chars().skip(1).all(|letter| letter.is_ascii_lowercase())
            && word.contains(['a', 'e', 'i', 'o', 'u'])
    };
    words.filter(is_plain).map(str::to_lowercase).collect()
}

/// What stays English in every language: the words of the scenario language, rule slugs and the titles of sources.
fn untranslated() -> BTreeSet<String> {
    let rules = Rule::all().flat_map(|rule| [rule.slug, rule.source.title]);
    let words = Keyword::names().chain(Key::names()).chain(rules).chain(["direct compute mip slice plane pc xbox"]);
    words.flat_map(plain_words).collect()
}

#[track_caller]
fn assert_translated(arguments: &[&str], input: &str, shown: fn(&str) -> String) {
    let run = command_in(Locale::Pseudo, arguments, input);
    assert_eq!(run.status, command(arguments, input).status);
    let known = &untranslated() | &plain_words(&[input, &input.replace('_', " ")].join(" ").replace('`', " "));
    let left = &plain_words(&shown(&(run.stdout + &run.stderr))) - &known;
    assert!(left.is_empty(), "{arguments:?} leaves {left:?} in English for\n{input}");
}

fn text_of_svg(svg: &str) -> String {
    let texts = svg.split('>').filter_map(|part| Some(part.split_once('<')?.0));
    // A label that is cut may be cut from any word.
    texts
        .flat_map(|text| text.split(' '))
        .filter(|word| !word.ends_with('…'))
        .collect::<Vec<_>>()
        .join(" ")
        .replace("&quot;", "")
}

#[test]
fn every_command_words_its_results_in_the_language_of_the_system() {
    for (_, text) in files("static/examples", ".d3ds") {
        assert_translated(&["trace"], &text, str::to_owned);
        assert_translated(&["fix"], &text, str::to_owned);
        for view in ["timeline", "compression", "gds"] {
            assert_translated(&["render", "--view", view], &[&text, view, " barrier-lab"].join("\n# "), text_of_svg);
        }
    }
    for sample in files("src/web/explain/samples", ".txt") {
        let is_log = sample.0.ends_with("log.txt");
        let without_scenario =
            |text: &str| text.lines().filter(|line| !line.contains(['{', '=', '>'])).collect::<Vec<_>>().join(" ");
        assert_translated(&[if is_log { "explain" } else { "import" }], &sample.1, without_scenario);
    }
    assert_translated(&["decode", "states", "0x4000C4"], "", str::to_owned);
    assert_translated(&["decode", "states", "0xC0"], "", str::to_owned);
}

#[test]
fn json_stays_english() {
    let [english, other] = [Locale::English, Locale::Pseudo]
        .map(|locale| command_in(locale, &["check", "--format", "json"], "draw").stdout);
    assert_eq!(english, other);
}

#[test]
fn each_problem_and_fix_is_worded_in_the_language_of_its_document_also_after_an_edit() {
    for (_, page) in files("static/rules", ".md") {
        for text in
            page.split("```d3ds").skip(1).map(|block| block.split_once('\n').unwrap().1.split("```").next().unwrap())
        {
            let [mut pseudo, english] =
                [Locale::Pseudo, Locale::English].map(|locale| Document::open(text.into(), Limits::BROWSER, locale));
            pseudo.apply(Action::SetText([text, "\n"].concat()));
            assert!(pseudo.problems().map(|problem| problem.rule).eq(english.problems().map(|problem| problem.rule)));
            for problem in pseudo.problems_with_fixes() {
                let others = problem
                    .fixes
                    .into_iter()
                    .map(|fix| fix.title)
                    .chain(problem.related.into_iter().map(|cause| cause.1));
                for sentence in others.chain([problem.message]).chain(problem.help) {
                    assert_eq!(plain_words(&sentence.to_string()), BTreeSet::new(), "{sentence}");
                }
            }
        }
    }
}
