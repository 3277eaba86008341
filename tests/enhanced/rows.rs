//! Marked scenarios in a shorthand, one to a line.
//!
//! `;` separates statements, and continues the scenario at the end of a line. Statements go to the direct queue, until
//! `@QUEUE` starts a submission, `@@QUEUE` starts one after a fence, or `@cpu` leaves it. `T`, `B` and `G` are the
//! three barriers, with their sync, access and layout in that order. `#: RULE/CASE` marks a message.

use barrier_lab::internals::d3d12::{Choice, message_name};
use barrier_lab::internals::finding::{Fault, Finding, Limits, Severity, Topic};
use barrier_lab::internals::simulate::check;

use crate::support::{assert_marked, diagnostics};

macro_rules! rows {
    ($($name:ident: $scenarios:literal)+) => {
        pub const ALL: &[&str] = &[$($scenarios),+];
        $(#[test]
        fn $name() {
            crate::rows::judge($scenarios);
        })+
    };
}

/// A scenario gets those that it names and does not declare.
const CAST: &str = "texture plain initial_layout=COMMON
texture color flags=ALLOW_RT|ALLOW_UAV initial_layout=RT
texture image flags=ALLOW_UAV initial_layout=UAV
texture sampled flags=ALLOW_RT|ALLOW_UAV initial_layout=SRV
texture chain mips=3 array=2 flags=ALLOW_RT initial_layout=RT
texture depth format=R24G8_TYPELESS flags=ALLOW_DEPTH_STENCIL initial_layout=DSW
texture msaa samples=4 flags=ALLOW_RT initial_layout=RESOLVE_SOURCE
texture loose flags=ALLOW_RT|ALLOW_UAV|ALLOW_SIMULTANEOUS_ACCESS initial_layout=COMMON
texture stateful flags=ALLOW_RT|ALLOW_UAV state=RT
buffer data flags=ALLOW_UAV initial_layout=UNDEFINED
buffer other flags=ALLOW_UAV initial_layout=UNDEFINED
buffer bytes flags=ALLOW_UAV
buffer upload heap=UPLOAD
buffer readback heap=READBACK
buffer blas flags=ALLOW_UAV|RAYTRACING_ACCELERATION_STRUCTURE initial_layout=UNDEFINED
buffer old flags=ALLOW_UAV heap=pool initial_layout=UNDEFINED
buffer new flags=ALLOW_UAV heap=pool initial_layout=UNDEFINED
texture placed flags=ALLOW_RT heap=pool initial_layout=UNDEFINED
swapchain screen";

const ABBREVIATIONS: [(&str, &str); 17] = [
    ("ALLOW_RT", "ALLOW_RENDER_TARGET"),
    ("ALLOW_UAV", "ALLOW_UNORDERED_ACCESS"),
    ("AS_READ", "RAYTRACING_ACCELERATION_STRUCTURE_READ"),
    ("AS_WRITE", "RAYTRACING_ACCELERATION_STRUCTURE_WRITE"),
    ("BUILD", "BUILD_RAYTRACING_ACCELERATION_STRUCTURE"),
    ("CBV", "CONSTANT_BUFFER"),
    ("CLEAR", "CLEAR_UNORDERED_ACCESS_VIEW"),
    ("CS", "COMPUTE_SHADING"),
    ("DS", "DEPTH_STENCIL"),
    ("DSR", "DEPTH_STENCIL_READ"),
    ("DSW", "DEPTH_STENCIL_WRITE"),
    ("PS", "PIXEL_SHADING"),
    ("RT", "RENDER_TARGET"),
    ("SHARED_READ", "DIRECT_QUEUE_GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE"),
    ("SRV", "SHADER_RESOURCE"),
    ("UAV", "UNORDERED_ACCESS"),
    ("VS", "VERTEX_SHADING"),
];

/// The severity and the debug-layer messages of a rule, or of one of its cases.
const RATINGS: &str = "enhanced-barriers-unsupported error 1343; wrong-barrier-type error 1335 1337
no-such-subresource error 1355 1336; undefined-barrier-value error; value-must-stand-alone error 1331
scope-not-on-queue error 1333; scope-not-on-queue/access error 1332; layout-not-on-queue error 1334
simultaneous-access-layout error 1334; sync-none-with-access error 1331; no-access-with-layout error 1331
sync-access-mismatch error 1331; disputed-sync-access warning 1331; layout-access-mismatch error 1331
discard-needs-undefined error 1436; barrier-needs-flag error 1332 1334; barrier-needs-flag/structure error 1332
access-not-for-resource error 1332; access-not-for-resource/structure error; invalid-initial-layout error
stale-before-layout error 1334; wrong-layout error 1334 1358; wrong-layout/common error 1334; wrong-layout/cpu error
undefined-contents warning; missing-uav-barrier warning; unsynchronized-overlap warning; missing-barrier error
sync-too-narrow error; access-too-narrow error; copy-onto-itself error 998; conflicting-uses/enhanced error
sync-none-after-use error 1417; use-after-sync-none error 1417; use-while-inactive error 1332
broken-barrier-sequence warning 1333; only-transitions-split error; mismatched-split error; use-during-split error
split-end-without-begin error; split-never-ended warning; split-across-decay warning 1329
missing-aliasing-barrier error; aliased-write-not-flushed warning; target-not-initialized error 1422
discard-beside-flush warning; enhanced-barrier-on-legacy-state error 1351
enhanced-barrier-on-legacy-state/promoted warning 1351; legacy-barrier-on-layout error 1350
legacy-barrier-on-layout/ordering warning 1350; sync-wider-than-needed advice; access-wider-than-needed advice
needless-barrier advice; barrier-only-submission advice 1356; layout-wider-than-needed advice
contents-kept-for-nothing advice; mixed-barrier-kinds advice";

fn is_separator(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn statement(short: &str) -> String {
    let (code, mark) = short.split_at(short.find("#:").unwrap_or(short.len()));
    let mut words = code.split_whitespace();
    let start = match words.next() {
        Some("T") => format!("texture_barrier {}", words.next().unwrap()),
        Some("B") => format!("buffer_barrier {}", words.next().unwrap()),
        Some("G") => "global_barrier".into(),
        _ => return short.into(),
    };
    let values = words.zip(["sync=", "access=", "layout=", ""]).map(|(value, key)| format!(" {key}{value}"));
    format!("{start}{} {mark}", values.collect::<String>().replace('>', "->"))
}

pub fn expanded(short: &str) -> String {
    let (mut body, mut is_open, mut last_queue) = (String::new(), false, "direct");
    let short = if short.starts_with('@') { short.into() } else { format!("@direct {short}") };
    for (mut line, number) in short.split(';').map(str::trim).zip(1..) {
        if let Some((place, rest)) = line.strip_prefix('@').and_then(|line| line.split_once(' ')) {
            let queue = place.trim_start_matches('@');
            body += if is_open { "}\n" } else { "" };
            if queue != place {
                body += &format!("signal {last_queue} fence{number} 1\nwait {queue} fence{number} 1\n");
            }
            (line, is_open) = (rest, queue != "cpu");
            if is_open {
                body += &format!("execute {queue} {{\n");
                last_queue = queue;
            }
        }
        body += &(statement(line) + "\n");
    }
    let is_named = |line: &&str| body.split(is_separator).any(|word| Some(word) == line.split(' ').nth(1));
    let cast: String = CAST.lines().filter(is_named).map(|line| format!("{line}\n")).collect();
    let text = format!("heap pool\n{cast}{body}{}", if is_open { "}\n" } else { "" });
    let in_full = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        let full = ABBREVIATIONS.iter().find(|(short, _)| *short == word).map_or(word, |(_, full)| full);
        [full, &piece[word.len()..]].concat()
    };
    text.split_inclusive(is_separator).map(in_full).collect()
}

fn key(slug: &str, case: &str) -> String {
    format!("{slug}/{case}").trim_end_matches('/').into()
}

fn assert_rated(finding: &Finding, key: &str) {
    let rating_of = |key: &str| RATINGS.split([';', '\n']).find_map(|row| row.trim().strip_prefix(&format!("{key} ")));
    assert!(finding.d3d12_ids.iter().all(|&id| message_name(id).is_some()), "{key}");
    let ids: String = finding.d3d12_ids.iter().map(|id| format!(" {id}")).collect();
    if let Some(expected) = rating_of(key).or_else(|| rating_of(finding.rule.slug)) {
        assert_eq!(format!("{}{ids}", finding.severity.name()), expected, "{key}");
    }
}

/// A scenario that starts with `!` also has no unmarked advice on enhanced barriers, except on its layouts.
fn failure(short: &str) -> Option<String> {
    let (text, is_strict) = (expanded(short.trim_start_matches(['!', ' '])), short.starts_with('!'));
    let marks = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("#:")?.1)));
    let mut expected: Vec<(usize, String)> =
        marks.flat_map(|(line, keys)| keys.split_whitespace().map(move |key| (line, key.into()))).collect();
    let mut found = Vec::new();
    for finding in check(text.as_str(), Limits::COMMAND_LINE).report.diagnostics() {
        let (rule, case) = finding.fault.case();
        let is_waste = is_strict && rule.topic == Topic::EnhancedWaste && rule.slug != "layout-wider-than-needed";
        if finding.severity != Severity::Advice || is_waste || short.contains(rule.slug) {
            assert_rated(finding, &key(rule.slug, case));
            found.push((text[..finding.statement.start as usize].split('\n').count(), key(rule.slug, case)));
        }
    }
    expected.sort();
    found.sort();
    if found != expected {
        let messages: String = diagnostics(&text).iter().map(|it| format!("\n  {}: {}", it.line, it.message)).collect();
        return Some(format!("{short}\n  found {found:?}, not {expected:?}{messages}"));
    }
    let without_case = |word: &str| word.split_once('/').map_or(word, |(slug, _)| slug).to_owned() + " ";
    assert_marked(
        &text.lines().map(|line| line.split(' ').map(without_case).collect::<String>() + "\n").collect::<String>(),
    );
    None
}

pub fn scenarios(table: &str) -> Vec<String> {
    let joined = table.replace(";\n", ";");
    joined.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).map(Into::into).collect()
}

pub fn all_tables() -> Vec<&'static str> {
    use crate::{advice, hazards, layouts, mixing, values};
    [values::ALL, layouts::ALL, hazards::ALL, mixing::ALL, advice::ALL].concat()
}

#[track_caller]
pub fn judge(table: &str) {
    let failures: Vec<String> = scenarios(table).iter().filter_map(|short| failure(short)).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn each_message_is_drawn_by_some_row() {
    let tables = all_tables().join("\n");
    let marks: Vec<&str> = tables.split([' ', ';', '\n']).collect();
    let mut all: Vec<_> = Fault::signatures().skip_while(|it| it.rule.topic != Topic::BarrierValues).collect();
    // The three families stand together, and also hold the enhanced cases of older rules.
    all.truncate(all.iter().rposition(|it| it.rule.topic == Topic::EnhancedWaste).unwrap() + 1);
    let keys = all.iter().map(|signature| key(signature.rule.slug, signature.case));
    assert_eq!(keys.filter(|key| !marks.contains(&key.as_str())).collect::<Vec<_>>(), [""; 0]);
}
