//! Everything that must pass before a change lands.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::process::{Result, announce, at, cargo, command, root, run};
use crate::site;
use crate::tools::{self, WASM_TARGET};

pub fn all() -> Result {
    tools::npm_packages()?;
    // Fails with advice now, not after the long builds.
    run(command("node").arg("tests/browser/support/require-chromium.js"))?;
    lint()?;
    announce("Running the Rust tests");
    run(cargo().args(["test", "--locked", "--features", "site"]))?;
    site::dist()?;
    run(&mut node_tests("browser", &[], &root().join("dist"))?)?;
    dist_tests(&[])
}

/// The tests of what is shipped: `dist/` as it stands, the packages and the recipes for documentation sites.
pub fn dist_tests(names: &[&str]) -> Result {
    let generators = [("BARRIER_LAB_MDBOOK", tools::mdbook()?), ("BARRIER_LAB_MKDOCS", tools::mkdocs()?)];
    run(node_tests("dist", names, &root().join("dist"))?.envs(generators))
}

pub fn lint() -> Result {
    tools::npm_packages()?;
    tools::wasm_target()?;
    announce("Checking the formatting of Rust");
    run(cargo().args(["fmt", "--all", "--check"]))?;
    for workspace in ["bench/wgpu-peer/Cargo.toml", "fuzz/Cargo.toml"] {
        run(cargo().args(["fmt", "--check", "--manifest-path", workspace]))?;
    }
    announce("Checking JavaScript and CSS");
    run(tools::npm_program("@biomejs/biome/bin/biome").args(["check", "--error-on-warnings"]))?;
    run(&mut tools::npm_program("typescript/bin/tsc"))?;
    announce("Running Clippy");
    let builds: [&[&str]; 4] = [
        // Without the tests, which open the layers and so hide dead code.
        &["--features", "site"],
        &["--workspace", "--all-targets", "--features", "site"],
        &["--target", WASM_TARGET, "--bin", "site", "--features", "site"],
        &["--target", WASM_TARGET, "--bin", "embed", "--features", "web"],
    ];
    builds
        .iter()
        .try_for_each(|build| run(cargo().args(["clippy", "--locked"]).args(*build).args(["--", "-Dwarnings"])))
}

/// The command that runs the named `*.test.js` files of `tests/SUITE`, or all of them, against the site in the folder `site`.
pub fn node_tests(suite: &str, names: &[&str], site: &Path) -> Result<Command> {
    announce(&format!("Running the {suite} tests"));
    let folder = root().join("tests").join(suite);
    let mut files: Vec<_> = names.iter().map(|name| folder.join(format!("{name}.test.js"))).collect();
    if files.is_empty() {
        let entries = at(&folder, fs::read_dir(&folder))?.flatten().map(|entry| entry.path());
        files = entries.filter(|path| path.to_string_lossy().ends_with(".test.js")).collect();
    }
    let mut node = command("node");
    // One file at a time: a browser uses several cores, and packing rebuilds the site that other files read.
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(files).env("BARRIER_LAB_SITE", site);
    Ok(node)
}
