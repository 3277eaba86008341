//! Holds the architecture: each layer uses only those before it, and the core does no I/O.

mod support;

const LAYERS: [&str; 20] = [
    "d3d12",
    "syntax",
    "finding",
    "scenario",
    "validate",
    "schedule",
    "simulate",
    "wording",
    "fix",
    "problem",
    "editing",
    "compose",
    "course",
    "reference",
    "import",
    "export",
    "figure",
    "document",
    "web",
    "cli",
];

/// Each source file with its layer, and its code without comments.
fn sources() -> Vec<(String, usize, String)> {
    let source = |(path, text): (std::path::PathBuf, String)| {
        let relative = path.strip_prefix(support::path("src")).unwrap().to_owned();
        let folder = relative.parent()?.iter().next()?.to_str().filter(|&folder| folder != "bin")?;
        let layer =
            LAYERS.iter().position(|&layer| layer == folder).unwrap_or_else(|| panic!("{folder} is not a layer"));
        let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        Some((relative.display().to_string(), layer, code.join("\n")))
    };
    support::files("src", ".rs").into_iter().filter_map(source).collect()
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (file, layer, code) in sources() {
        for path in code.split("crate::").skip(1) {
            let named = if path.starts_with('{') {
                path.split(';').next()
            } else {
                path.split(|letter: char| !letter.is_alphanumeric()).next()
            };
            let mut words = named.unwrap().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let is_out_of_reach =
                |word: &&str| LAYERS[layer + 1..].contains(word) || (LAYERS[layer] == "cli" && *word == "web");
            assert_eq!(words.find(is_out_of_reach), None, "{file}");
        }
    }
}

#[test]
fn the_core_knows_neither_files_nor_the_browser() {
    for (file, _, code) in sources().into_iter().filter(|source| !matches!(LAYERS[source.1], "web" | "cli")) {
        for outside in [
            "std::fs",
            "std::io",
            "std::env",
            "std::process",
            "std::time",
            "println!",
            "yew",
            "web_sys",
            "js_sys",
            "clap",
        ] {
            assert!(!code.contains(outside), "{file} uses {outside}");
        }
    }
}

#[test]
fn views_and_commands_reach_a_scenario_only_through_the_document() {
    for (file, _, code) in sources().into_iter().filter(|source| matches!(LAYERS[source.1], "web" | "cli")) {
        for layer in ["scenario", "validate", "schedule", "simulate", "fix"] {
            assert!(!code.contains(&format!("crate::{layer}")), "{file} uses {layer}");
        }
        assert!(!code.contains("Finding") && !code.contains("Wording::new"), "{file} words a finding itself");
    }
}
