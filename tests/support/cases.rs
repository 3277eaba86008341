//! Runs the scenarios of `tests/cases` against their markers: see the README there.

use super::Diagnostic;

use super::{diagnostics, files};

pub fn assert_folder_passes(folder: &str) {
    let judge = |(path, text): (std::path::PathBuf, String)| {
        let failures = [marker_failures(&text), false_claim_failures(&text)].concat();
        (!failures.is_empty()).then(|| format!("{}: {}", path.display(), failures.join("; ")))
    };
    let failures: Vec<String> = files(folder, ".d3ds").into_iter().filter_map(judge).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// `#~ SEVERITY [ID] RULE...`
struct Marker<'t> {
    line: u32,
    severity: &'t str,
    id: Option<u16>,
    rules: Vec<&'t str>,
}

impl<'t> Marker<'t> {
    fn read(line: u32, text: &'t str) -> Self {
        let mut words = text.split_whitespace().peekable();
        let severity = words.next().unwrap();
        let id = words.next_if(|word| word.parse::<u16>().is_ok()).map(|id| id.parse().unwrap());
        let rules: Vec<&str> = words.collect();
        assert!(!rules.is_empty(), "the marker on line {line} names no rule");
        Self { line, severity, id, rules }
    }

    fn names(&self, found: &Diagnostic) -> bool {
        found.line == self.line && self.rules.contains(&found.rule)
    }

    fn is_met(&self, all: &[Diagnostic]) -> bool {
        let named: Vec<&Diagnostic> = all.iter().filter(|found| self.names(found)).collect();
        let worst = ["error", "warning"].into_iter().find(|&worst| named.iter().any(|found| found.severity == worst));
        self.rules.iter().all(|&rule| named.iter().any(|found| found.rule == rule))
            && worst.is_some_and(|worst| self.severity == "flagged" || worst == self.severity)
            && self.id.is_none_or(|id| named.iter().any(|found| found.d3d12_ids.contains(&id)))
    }
}

fn marker_failures(text: &str) -> Vec<String> {
    let is_clean = text.lines().any(|line| line.trim() == "#~ clean");
    let marked = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("#~")?.1.trim())));
    let markers: Vec<Marker<'_>> =
        marked.filter(|(_, marker)| *marker != "clean").map(|(line, marker)| Marker::read(line, marker)).collect();
    let all = diagnostics(text);
    let missed = markers.iter().filter(|marker| !marker.is_met(&all));
    let missed =
        missed.map(|marker| format!("line {}: no {} {}", marker.line, marker.severity, marker.rules.join(" ")));
    let is_extra = |found: &&Diagnostic| {
        let counts = found.severity == "error" || (found.severity == "warning" && is_clean);
        counts && !markers.iter().any(|marker| marker.names(found))
    };
    let extra = all.iter().filter(is_extra).map(|found| format!("line {}: unexpected {}", found.line, found.rule));
    missed.chain(extra).collect()
}

/// An `expect` that cannot fail proves nothing, so each claim is also tried with a false value.
fn false_claim_failures(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let mut failures = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.trim_start().starts_with("expect ")) {
        for claim in line.split_whitespace() {
            let Some((key, value)) = claim.split_once('=') else { continue };
            let candidates = match key {
                "state" => ["COPY_DEST", "COPY_SOURCE"],
                "layout" => ["RESOLVE_DEST", "RESOLVE_SOURCE"],
                "compression" => ["NONE", "FAST_CLEAR"],
                "passes" => ["NONE", "RESUMMARIZE"],
                "verdict" => ["guaranteed", "wrong"],
                "cleared_tiles" | "read" | "seen" => ["77777", "77778"],
                _ => continue,
            };
            let false_claim = format!("{key}={}", candidates[usize::from(candidates[0].eq_ignore_ascii_case(value))]);
            let altered = line.replace(claim, &false_claim);
            let altered = [&lines[..index], &[altered.as_str()], &lines[index + 1..]].concat().join("\n");
            if !diagnostics(&altered)
                .iter()
                .any(|found| found.line as usize == index + 1 && found.rule == "expectation-failed")
            {
                failures.push(format!("line {}: {false_claim} passed", index + 1));
            }
        }
    }
    failures
}
