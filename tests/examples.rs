//! The examples menu, and the frames of Microsoft's samples.

mod support;

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::analyze;
use barrier_lab::internals::wording::Wording;
use support::{diagnostics, files, path};

#[test]
fn the_menu_lists_every_example_at_a_step_that_exists() {
    let index = std::fs::read_to_string(path("static/examples/index.tsv")).unwrap();
    let examples = files("static/examples", ".d3ds");
    assert_eq!(index.lines().count(), examples.len());
    for (file, text) in examples {
        let mut rows = index.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let row =
            rows.find(|row| file.file_stem().unwrap() == row[1]).unwrap_or_else(|| panic!("{file:?} is not listed"));
        let analysis = analyze(text, Limits::BROWSER);
        assert!(
            row.len() == 5 && (row[2].is_empty() || row[2].parse::<u32>().unwrap() <= analysis.trace.last_step()),
            "{row:?}"
        );
        if !row[0].starts_with("Xbox") {
            assert_eq!(analysis.report.has_errors(), row[0] == "Find the bug", "{row:?}");
        }
    }
}

#[test]
fn every_step_of_every_scenario_has_a_sentence() {
    for (file, text) in [files("tests/cases", ".d3ds"), files("static/examples", ".d3ds")].concat() {
        let analysis = analyze(text, Limits::BROWSER);
        let wording = Wording::new(&analysis.scenario);
        for step in 0..=analysis.trace.last_step() {
            let headline = wording.step(&analysis, step).headline.plain();
            assert!(headline.ends_with('.') && !headline.contains("  "), "{file:?}, step {step}: {headline}");
        }
    }
}

#[test]
fn a_removed_barrier_is_blamed_on_its_victim_and_traced_to_the_line_that_set_the_state() {
    let text = std::fs::read_to_string(path("tests/cases/barriers/sample-miniengine-bloom.d3ds")).unwrap();
    let text = text.replace("barrier small_a UNORDERED_ACCESS -> NON_PIXEL_SHADER_RESOURCE", "");
    let line_of = |start: &str| text.lines().position(|line| line.trim().starts_with(start)).unwrap() as u32 + 1;
    let errors: Vec<_> = diagnostics(&text).into_iter().filter(|found| found.severity == "error").collect();
    let found: Vec<_> = errors.iter().map(|error| (error.rule, error.line, &error.related[..])).collect();
    assert_eq!(found, [("wrong-state", line_of("dispatch srv=small_a"), &[line_of("barrier small_a COMMON")][..])]);
}
