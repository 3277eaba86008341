//! Runs the scenarios of `tests/cases` against their markers: see the README there.

use barrier_lab::wording::Diagnostic;

use super::{diagnostics, files};

pub fn assert_folder_passes(folder: &str) {
    let judge = |(path, text): (std::path::PathBuf, String)| {
        let failures = [marker_failures(&text), false_claim_failures(&text)].concat();
        (!failures.is_empty()).then(|| format!("{}: {}", path.display(), failures.join("; ")))
    };
    let failures: Vec<String> = files(folder, ".d3ds").into_iter().filter_map(judge).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn marker_failures(text: &str) -> Vec<String> {
    let is_clean = text.lines().any(|line| line.trim() == "#~ clean");
    let markers = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("#~")?.1.trim())));
    let markers: Vec<(u32, &str)> = markers.filter(|marker| marker.1 != "clean").collect();
    let found = diagnostics(text);
    let satisfies = |found: &Diagnostic, &(line, marker): &(u32, &str)| {
        let (severity, id) =
            marker.split_once(' ').map_or((marker, None), |(severity, id)| (severity, Some(id.parse().unwrap())));
        let is_as_severe = found.severity == severity || (severity == "flagged" && found.severity != "advice");
        found.line == line && is_as_severe && id.is_none_or(|id| found.d3d12_ids.contains(&id))
    };
    let missed = markers.iter().filter(|marker| !found.iter().any(|found| satisfies(found, marker)));
    let is_extra = |found: &&Diagnostic| match (found.severity, markers.iter().find(|marker| marker.0 == found.line)) {
        ("error", Some(marker)) => marker.1.starts_with("warning"),
        ("error", None) => true,
        ("warning", None) => is_clean,
        _ => false,
    };
    let extra = found.iter().filter(is_extra).map(|found| format!("line {}: unexpected {}", found.line, found.message));
    missed.map(|(line, marker)| format!("line {line}: no {marker}")).chain(extra).collect()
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
