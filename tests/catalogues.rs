//! Holds every catalogue against the code: no entry is unused, repeated or missing.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use barrier_lab::internals::d3d12::{Choice, Family, message_name};
use barrier_lab::internals::finding::{Fault, Finding, Rule};
use support::files;

const SEPARATORS: [char; 2] = ['/', '-'];

/// All of `src/` and the scripts, without comments and the addresses of sources, which look like keys.
static CODE: LazyLock<String> = LazyLock::new(|| {
    let mut sources = files("src", ".rs");
    sources.extend(files("static/js", ".js"));
    sources.retain(|(path, _)| !path.ends_with("rules/sources.rs"));
    let lines = sources.iter().flat_map(|(_, text)| text.lines());
    lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
});

/// The keys of each file, by its name.
static KEYS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
    let keys = |text: &str| text.lines().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())).collect();
    let named =
        |(path, text): (std::path::PathBuf, String)| (path.file_name().unwrap().display().to_string(), keys(&text));
    files("src/wording/en", ".txt").into_iter().map(named).collect()
});

/// Each `static NAME: Catalogue`, with the names of its files.
fn catalogues() -> Vec<(&'static str, Vec<&'static str>)> {
    let catalogue = |item: &'static str| {
        let (name, rest) = item.split_once(": Catalogue =").filter(|(name, _)| !name.contains([' ', '\n']))?;
        let paths = rest.split_once(';')?.0.split('"').skip(1).step_by(2);
        Some((name, paths.map(|path| path.rsplit('/').next().unwrap()).collect()))
    };
    CODE.split("static ").filter_map(catalogue).collect()
}

/// Also what lies between the literals, which is never shaped like a key.
fn literals() -> BTreeSet<&'static str> {
    CODE.split('"').collect()
}

#[track_caller]
fn assert_none<T: std::fmt::Debug>(found: impl IntoIterator<Item = T>) {
    let found: Vec<T> = found.into_iter().collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_file_is_in_one_catalogue_where_its_keys_stand_once() {
    let mut included: Vec<&str> = catalogues().into_iter().flat_map(|catalogue| catalogue.1).collect();
    // The bundler builds this one into the scripts.
    included.push("scripts.txt");
    included.sort_unstable();
    assert_eq!(included, Vec::from_iter(KEYS.keys()));
    for (_, files) in catalogues() {
        let mut seen = BTreeSet::new();
        assert_none(files.iter().flat_map(|&file| &KEYS[file]).filter(|key| !seen.insert(*key)));
    }
}

#[test]
fn each_line_is_an_entry_with_paired_braces_and_backticks() {
    for (_, text) in files("src/wording/en", ".txt") {
        let is_sound = |line: &str| {
            let count = |mark| line.matches(mark).count();
            line.contains(" = ") && count('{') == count('}') && count('`') % 2 == 0
        };
        assert_none(text.lines().filter(|line| !line.is_empty() && !line.starts_with('#') && !is_sound(line)));
    }
}

#[test]
fn each_entry_is_named_in_the_code_or_by_a_table() {
    let literals = literals();
    let constants = Family::ALL.iter().flat_map(|family| family.constants());
    // Numbered constants share the entry of their stem.
    let stem = |name: &'static str| name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
    let constants: BTreeSet<&str> = constants.flat_map(|constant| [&constant.name, stem(&constant.name)]).collect();
    let is_named = |name: &str| {
        literals.contains(name)
            || constants.contains(name)
            || Rule::from_slug(name).is_some()
            || name.parse().is_ok_and(|id| message_name(id).is_some())
    };
    // A key may be put together: from a start that ends in a separator, or from names.
    let is_used = |key: &str| {
        let key = key.split('.').next().unwrap();
        is_named(key)
            || key.split('/').all(is_named)
            || key.match_indices(SEPARATORS).any(|(end, _)| literals.contains(&key[..=end]))
    };
    assert_none(KEYS.values().flatten().filter(|key| !is_used(key)));
}

#[test]
fn each_key_in_the_code_has_an_entry() {
    let keys: BTreeSet<&str> = KEYS.values().flatten().map(String::as_str).collect();
    let groups: BTreeSet<&str> = keys.iter().filter_map(|key| Some(key.split_once('/')?.0)).collect();
    let is_key = |literal: &&str| {
        let is_plain = literal.chars().all(|letter| letter.is_ascii_lowercase() || "-/0123456789".contains(letter));
        is_plain && literal.split_once('/').is_some_and(|(group, _)| groups.contains(group))
    };
    let has_entry = |literal: &str| {
        keys.contains(literal) || (literal.ends_with(SEPARATORS) && keys.iter().any(|key| key.starts_with(literal)))
    };
    assert_none(literals().into_iter().filter(is_key).filter(|literal| !has_entry(literal)));
}

/// A translator sees one entry at a time, and may reorder it. So an argument is a noun, or else a sentence of its own.
#[test]
fn no_sentence_is_glued_into_another() {
    const SENTENCE_ARGUMENTS: [&str; 5] = ["{why}", "{remedy}", "{symptom}", "{effect}", "{message}"];
    const SENTENCE_GROUPS: [&str; 6] = ["step", "does", "origin", "remedy", "symptom", "limit"];
    let stands_alone = |words: &str, argument: &str| {
        let Some((before, after)) = words.split_once(argument) else { return true };
        let starts = before.is_empty() || [". ", ": ", "{why} "].iter().any(|end| before.ends_with(end));
        starts && (after.is_empty() || after.starts_with(' ') && !after[1..].starts_with(char::is_lowercase))
    };
    let is_whole = |words: &str| !words.starts_with(char::is_lowercase) && words.ends_with('.');
    for (_, text) in files("src/wording/en", ".txt") {
        assert_none(text.lines().filter_map(|line| line.split_once(" = ")).filter(|(key, words)| {
            let must_be_whole = key.split_once('/').is_some_and(|(group, _)| SENTENCE_GROUPS.contains(&group));
            must_be_whole && !is_whole(words) || !SENTENCE_ARGUMENTS.iter().all(|name| stands_alone(words, name))
        }));
    }
}

/// The words of each message of a rule, by its key.
fn messages() -> BTreeMap<String, String> {
    let files = files("src/wording/en", ".txt").into_iter().filter(|(path, _)| !path.ends_with("explain.txt"));
    let entries = |text: String| -> Vec<_> {
        text.lines().filter_map(|line| line.split_once(" = ")).map(|(key, words)| (key.into(), words.into())).collect()
    };
    let is_of_rule = |(key, _): &(String, String)| Rule::from_slug(key.split(['/', '.']).next().unwrap()).is_some();
    files.flat_map(|(_, text)| entries(text)).filter(is_of_rule).collect()
}

#[test]
fn each_variant_of_a_fault_has_a_message_that_uses_only_its_arguments() {
    let messages = messages();
    let mut unused: BTreeSet<&String> = messages.keys().collect();
    for signature in Fault::signatures() {
        let slug = signature.rule.slug;
        let key = [slug, signature.case].join("/").trim_end_matches('/').to_owned();
        let message = messages.get_key_value(&key).unwrap_or_else(|| panic!("{key} has no message"));
        let help = [&key, slug].into_iter().find_map(|key| messages.get_key_value(&format!("{key}.help")));
        for (key, words) in [message].into_iter().chain(help) {
            unused.remove(key);
            let named = words.split('{').skip(1).map(|rest| rest.split(['}', '|']).next().unwrap());
            let is_given = |name: &&str| signature.arguments.contains(name) || Finding::PLACE_ARGUMENTS.contains(name);
            assert_none(named.filter(|name| !is_given(name)).map(|name| (&signature, key, name)));
        }
    }
    assert_none(unused);
}

#[test]
fn a_key_is_asked_of_the_catalogue_that_has_it() {
    for (call, file) in [("site()", "site.txt"), ("words()", "command-line.txt")] {
        let (core, folder) = (
            catalogues().into_iter().find(|other| other.0 == "CORE").unwrap().1,
            if call == "site()" { "src/web" } else { "src/cli" },
        );
        let keys: BTreeSet<&str> =
            core.into_iter().chain([file]).flat_map(|file| &KEYS[file]).map(String::as_str).collect();
        for ((_, code), method) in
            files(folder, ".rs").iter().flat_map(|source| ["text", "sentence", "plain"].map(|method| (source, method)))
        {
            let call = format!("{call}.{method}(\"");
            let own = code.split(&call).zip(code.split(&call).skip(1)).filter(|(before, _)| !before.ends_with('.'));
            assert_none(own.map(|(_, rest)| rest.split('"').next().unwrap()).filter(|key| !keys.contains(key)));
        }
    }
    let asked = CODE.split("notice(\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_none(asked.filter(|&key| !KEYS["scripts.txt"].iter().any(|known| known == key)));
}
