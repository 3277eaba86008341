//! A title's arguments are checked only when it is worded, so every title is worded here.

use std::collections::BTreeSet;

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::fix::{FIXES, propose_all};
use barrier_lab::internals::simulate::{Analysis, check};
use barrier_lab::internals::wording::CORE;

use crate::support::files;

/// For titles whose words fit others too, a rule that offers this one and none of those.
const TWINS: [(&str, &str); 17] = [
    ("fix/widen", "wrong-state"),
    ("fix/discard", "target-not-initialized"),
    ("fix/values", "stale-before-layout"),
    ("fix/rename-bit", "misnamed-preserve-bit"),
    ("fix/unset", "msaa-shape"),
    ("fix/no-discard", "discard-needs-undefined"),
    ("fix/create-in", "stale-before-state"),
    ("fix/create-structure", "acceleration-structure-barrier"),
    ("fix/add", "msaa-needs-target-flag"),
    ("fix/add-preserve-bits", "skippable-pass"),
    ("fix/remove", "deny-without-depth"),
    ("fix/drop-preserve-bits", "contradictory-preserve-bits"),
    ("fix/drop-compression-flag", "compression-flag-ignored"),
    ("fix/declare", "unknown-name"),
    ("fix/gds-map", "gds-no-gpu-address"),
    ("fix/use-one-x", "compression-flag-ignored"),
    ("fix/gds-operation", "gds-read-race"),
];

/// For the titles that neither the cases nor the examples of the rules bring about.
const MORE: [&str; 13] = [
    "heap h\ntexture t heap=h flags=ALLOW_RENDER_TARGET initial_layout=UNDEFINED\nexecute direct {\n\
     texture_barrier t sync=NONE->DRAW access=NO_ACCESS->RENDER_TARGET layout=UNDEFINED->RENDER_TARGET\n\
     draw rtv=t\n}\n",
    "buffer b heap=UPLOAD\ntexture t state=VIDEO_DECODE_WRITE\nexecute direct {\n  decode out=t bitstream=b\n}\n",
    "buffer b\nexecute direct\n  draw vb=b\n}\n",
    "buffer b\nexecute direct {\n",
    "buffer b\n}\n",
    "buffer b\ndraw vb=b\n",
    "texture t format=BC1_UNORM\ntexture d\nexecute direct {\n  barrier d COMMON -> DEPTH_WRITE\n}\n",
    "buffer b\nrelease b\nexecute direct {\n  draw vb=b\n}\n",
    "wait direct f 1\nsignal direct f 1\n",
    "buffer b flags=ALLOW_UNORDERED_ACCESS\nexecute direct {\n  barrier b COMMON -> RAYTRACING_ACCELERATION_STRUCTURE\n}\n",
    "texture t flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\n\
     execute direct {\n  draw rtv=t\n  draw ps=t\n  draw rtv=t\n  draw ps=t\n}\n",
    "heap h\ntexture t heap=h flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\n\
     execute direct {\n  for i in 0..2 {\n    draw rtv=t\n  }\n}\n",
    "target xbox-one\nbuffer b\nexecute direct {\n  write_gds 0 -> gds[0]\n  dispatch gds[0]+=1\n\
     read_gds gds[0] -> b op=READ_AT_EOS|COMPUTE\n  flush_l2\n  wait_idle\n  dispatch srv=b\n}\n",
];

/// The words of a title or of its entry, without code, arguments and numbers.
fn outline(words: &str) -> String {
    let plain = words.split('`').step_by(2).flat_map(|part| part.split(['{', '}']).step_by(2));
    plain.collect::<String>().replace("line", "").replace(|letter: char| !letter.is_alphabetic(), "")
}

#[test]
fn every_title_is_offered_somewhere() {
    let mut texts: Vec<String> = files("tests/cases", ".d3ds").into_iter().map(|file| file.1).collect();
    for (_, page) in files("static/rules", ".md") {
        let blocks = page.split("```").filter(|block| block.starts_with("d3ds"));
        texts.extend(blocks.map(|block| block.split_once('\n').unwrap().1.into()));
    }
    let mut offered = BTreeSet::new();
    for text in texts.into_iter().chain(MORE.map(String::from)) {
        let Analysis { scenario, report, .. } = check(text, Limits::BROWSER);
        for (finding, fixes) in report.findings.iter().zip(propose_all(&scenario, &report, Limits::BROWSER)) {
            let titles = fixes.iter().map(|fix| fix.title.to_string());
            offered.extend(titles.map(|title| (outline(title.split(" (and ").next().unwrap()), finding.rule.slug)));
        }
    }
    let is_title = |(key, _): &(&str, &str)| key.starts_with("fix/") && *key != "fix/follow-ups";
    let entries = FIXES.entries().chain(CORE.entries()).filter(is_title);
    let titles: Vec<(&str, String)> = entries.map(|(key, words)| (key, outline(words))).collect();
    let is_offered = |(key, words): &(&str, String)| {
        let is_unique = titles.iter().filter(|other| other.1 == *words).count() == 1;
        offered.iter().any(|(title, rule)| title == words && (is_unique || TWINS.contains(&(key, rule))))
    };
    let missing: Vec<&str> = titles.iter().filter(|title| !is_offered(title)).map(|title| title.0).collect();
    assert!(missing.is_empty(), "add a scenario to MORE, or a rule to TWINS, for {missing:?}");
}
