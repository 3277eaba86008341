//! Walks the registry: every rule has its words, its explanation, and examples that behave as they say.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Choice, message_name};
use barrier_lab::internals::finding::{Basis, Limits, Rule, Severity, Topic, rules};
use barrier_lab::internals::fix::propose;
use barrier_lab::internals::reference::{Manuscript, examples, rules_path};
use barrier_lab::internals::simulate::{Analysis, check};
use barrier_lab::internals::syntax::Edit;
use barrier_lab::internals::wording::CORE;
use support::{Diagnostic, command, diagnostics, path};

/// An example that reaches a limit would be too long to read.
const WITHOUT_EXAMPLES: [Rule; 2] = [rules::LIMIT_REACHED, rules::FINDINGS_NOT_LISTED];

fn document(topic: Topic) -> Manuscript {
    Manuscript::parse(&std::fs::read_to_string(path("static").join(rules_path(topic))).unwrap())
}

/// The one scenario of a piece of Markdown.
fn scenario_in(markdown: &str) -> &str {
    let [_, block, _] = markdown.split("```").collect::<Vec<_>>()[..] else { panic!("not one block: {markdown}") };
    let (info, scenario) = block.split_once('\n').unwrap();
    assert!(info.starts_with("d3ds"), "{markdown}");
    scenario
}

fn each_example(judge: impl Fn(Rule, [Vec<Diagnostic>; 2]) -> Option<String>) {
    let failures = Rule::all().filter(|rule| !WITHOUT_EXAMPLES.contains(rule)).filter_map(|rule| {
        let text = document(rule.topic).article(rule.slug).text;
        let failure = examples(&text)
            .map_or(Some("no examples".into()), |both| judge(rule, both.map(scenario_in).map(diagnostics)));
        failure.map(|failure| format!("{}: {failure}", rule.slug))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn summary(found: &[Diagnostic]) -> String {
    found.iter().map(|found| format!("{} {} on line {}; ", found.severity, found.rule, found.line)).collect()
}

#[test]
fn each_rule_has_one_section_in_the_file_of_its_topic() {
    for &topic in Topic::ALL {
        let articles = document(topic).articles;
        let mut explained: Vec<&str> = articles.iter().map(|article| article.id.as_str()).collect();
        let mut registered: Vec<&str> = Rule::all().filter(|rule| rule.topic == topic).map(Rule::slug).collect();
        explained.sort_unstable();
        registered.sort_unstable();
        assert_eq!(explained, registered);
        for article in &articles {
            let has_words = !article.text.is_empty() && !article.text.starts_with('#');
            assert!(has_words && article.title != article.id, "{} needs a title and an explanation", article.id);
        }
    }
}

#[test]
fn a_wrong_example_draws_its_rule_and_no_other_fault() {
    each_example(|rule, [wrong, _]| {
        let draws_it = wrong.iter().any(|found| found.rule == rule.slug && found.severity == rule.severity.name());
        let draws_more = wrong.iter().any(|found| found.rule != rule.slug && found.severity != "advice");
        (!draws_it || draws_more).then(|| summary(&wrong))
    });
}

#[test]
fn a_right_example_draws_neither_its_rule_nor_any_fault() {
    each_example(|rule, [_, right]| {
        right.iter().any(|found| found.rule == rule.slug || found.severity != "advice").then(|| summary(&right))
    });
}

/// What the command line prints for a scenario, then each fix of the rule's finding as a diff.
fn as_seen(rule: Rule, text: &str) -> String {
    let mut seen = command(&["check"], text).stdout;
    let Analysis { scenario, report, .. } = check(text, Limits::COMMAND_LINE);
    let finding = report.findings.iter().find(|finding| finding.rule == rule).unwrap();
    for fix in propose(&scenario, &report, finding, Limits::COMMAND_LINE) {
        let fixed = Edit::apply(&fix.edits, text);
        let diff = similar::TextDiff::from_lines(text, &fixed).unified_diff().context_radius(1).to_string();
        seen += &format!("\n{} fix: {}\n{diff}", if fix.is_automatic { "automatic" } else { "offered" }, fix.title);
    }
    seen
}

/// After a change on purpose, `INSTA_UPDATE=always cargo test --test rules` rewrites `tests/snapshots/`.
#[test]
fn a_wrong_example_is_shown_and_fixed_as_in_its_snapshot() {
    for &topic in Topic::ALL {
        let document = document(topic);
        let section = |rule: Rule| {
            let article = document.article(rule.slug).text;
            Some(format!("## {}\n{}", rule.slug, as_seen(rule, scenario_in(examples(&article)?[0]))))
        };
        let sections: Vec<String> = Rule::all().filter(|rule| rule.topic == topic).filter_map(section).collect();
        insta::assert_snapshot!(topic.name(), sections.join("\n"));
    }
}

#[test]
fn slugs_are_unique_and_message_numbers_have_names() {
    for rule in Rule::all() {
        assert_eq!(Rule::from_slug(rule.slug), Some(rule));
        assert!(Topic::from_name(rule.slug).is_none(), "{rule:?} would share the address of a topic");
        assert!(rule.d3d12_ids.iter().all(|&id| message_name(id).is_some()), "{rule:?}");
    }
}

#[test]
fn a_source_is_one_page_and_only_an_assumption_goes_without() {
    for rule in Rule::all().filter(|rule| rule.topic != Topic::Language) {
        let title = CORE.of(Locale::English).source_title(rule.basis, rule.source);
        let is_assumed = rule.basis == Basis::Assumed;
        assert!(title.as_ref().map_or(is_assumed, |title| title.starts_with("Inferred") == is_assumed), "{rule:?}");
        let Some(url) = rule.source.url() else { continue };
        let parts: Vec<&str> = url.trim_start_matches("https://").split_terminator('/').collect();
        let is_page = match parts[..] {
            ["github.com", _, _, "blob" | "issues" | "pull", _, ..] => true,
            ["github.com", ..] => false,
            _ => parts.len() > 2,
        };
        assert!(is_page && title.is_some(), "{rule:?}: {url}");
    }
}

#[test]
fn a_diagnostic_names_the_source_of_its_own_case() {
    let source = |text| diagnostics(text).remove(0).source_title;
    assert_eq!(source("heap h alignment=4KB"), Some("D3D12_HEAP_DESC"));
    assert_eq!(source("heap h size=0"), Some("vkd3d-proton: test_create_heap"));
    assert_eq!(source("texture t mips=16"), None);
}

/// Some findings differ from their row in the registry, where the device or the kind of use decides.
#[test]
fn severity_and_message_numbers_follow_the_case() {
    use Severity::*;
    let buffers = "buffer a flags=ALLOW_UNORDERED_ACCESS\nbuffer up heap=UPLOAD\nbuffer back heap=READBACK\n";
    let race = "execute compute {\ndispatch srv=a@0 uav=a@1\n}\nrepeat FRAMES {\nexecute direct {\nbarrier a@frame-1 0 -> 0x800";
    let race = format!("buffer a count=2 flags=0x4\n{race}\n}}\n}}");
    let direct = |command: &str| format!("{buffers}texture t\nexecute direct {{\n{command}\n}}");
    let cases: [(String, Rule, Severity, &[u16]); 20] = [
        ("texture t samples=4 flags=0x5".into(), rules::MSAA_WITH_UNORDERED_ACCESS, Advice, &[]),
        ("texture t format=R8G8B8A8_UNORM_SRGB flags=0x4".into(), rules::FORMAT_CANNOT_SERVE_FLAG, Advice, &[]),
        ("texture t format=B8G8R8A8_UNORM flags=0x4".into(), rules::FORMAT_CANNOT_SERVE_FLAG, Warning, &[]),
        ("texture t samples=16 flags=0x1".into(), rules::UNSUPPORTED_SAMPLE_COUNT, Warning, &[]),
        ("texture t mips=16".into(), rules::TOO_MANY_MIPS, Error, &[]),
        ("texture t flags=0x400 alignment=4KB".into(), rules::TIGHT_ALIGNMENT_VALUE, Warning, &[721]),
        ("heap h\nbuffer b heap=h flags=0x400 offset=8".into(), rules::MISALIGNED_OFFSET, Warning, &[]),
        ("heap h\nbuffer b heap=h flags=0x400 offset=4".into(), rules::MISALIGNED_OFFSET, Error, &[]),
        ("heap h flags=DENY_BUFFERS".into(), rules::HEAP_CATEGORIES, Warning, &[631]),
        ("buffer b heap=UPLOAD state=COMMON".into(), rules::STAGING_INITIAL_STATE, Advice, &[741]),
        ("feature D3D12SDKVersion=607\nbuffer b flags=0x104".into(), rules::ACCELERATION_STRUCTURE_FLAG, Error, &[719]),
        (direct("barrier t COMMON -> RESOLVE_SOURCE"), rules::RESOLVE_STATE_SAMPLE_COUNT, Warning, &[529]),
        (direct("barrier up COMMON -> COPY_SOURCE"), rules::STAGING_BUFFER_BARRIER, Warning, &[741]),
        (direct("copy a -> up"), rules::STAGING_BUFFER_USE, Error, &[849, 944]),
        (direct("copy back -> a"), rules::STAGING_BUFFER_USE, Error, &[862, 946]),
        (direct("draw predicate=back"), rules::STAGING_BUFFER_USE, Warning, &[538]),
        (direct("draw shading_rate=t"), rules::WRONG_STATE, Error, &[538, 942]),
        ("texture t heap=CUSTOM state=COPY_DEST\nmap t".into(), rules::WRONG_STATE, Error, &[538]),
        (race.replace("FRAMES", "1"), rules::QUEUE_RACE, Warning, &[1047]),
        (race.replace("FRAMES", "2"), rules::QUEUE_RACE, Error, &[1047]),
    ];
    for (text, rule, severity, ids) in cases {
        let worst = diagnostics(&text).into_iter().find(|found| found.rule == rule.slug);
        assert_eq!(worst.map(|found| (found.severity, found.d3d12_ids)), Some((severity.name(), ids)), "{text}");
    }
}
