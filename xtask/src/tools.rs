//! Gets the pinned build tools, and explains the prerequisites that it cannot get.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::process::{Result, announce, at, cargo, command, output, root, run};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
const MDBOOK_VERSION: &str = "0.5.4";
const MKDOCS_PACKAGES: [&str; 3] = ["mkdocs==1.6.1", "mkdocs-material==9.8.3", "pymdown-extensions==14.1"];
const OLDEST_NODE: u32 = 20;

/// Everything that any build of the site needs. Returns the path of `wasm-bindgen`.
pub fn prepare() -> Result<PathBuf> {
    npm_packages()?;
    wasm_target()?;
    installed("wasm-bindgen-cli", &wasm_bindgen_version()?, "wasm-bindgen", &[])
}

/// Trunk, set up to find the pinned `wasm-bindgen` and `wasm-opt` rather than download its own.
pub fn trunk(subcommand: &str) -> Result<Command> {
    let wasm_bindgen = prepare()?;
    // Trunk only starts other programs, so optimising it would cost minutes and gain nothing.
    let mut trunk = command(installed("trunk", TRUNK_VERSION, "trunk", &["--debug"])?);
    // Offline, Trunk forbids Cargo the network too.
    run(cargo().args(["fetch", "--locked"]))?;
    let ours = [wasm_bindgen.with_file_name(""), root().join("node_modules").join(".bin")];
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(ours.into_iter().chain(env::split_paths(&inherited)));
    trunk.env("PATH", path.map_err(|error| format!("error: cannot extend PATH: {error}."))?);
    // Trunk reads this variable as its own option, and refuses the customary value 1.
    trunk.env_remove("NO_COLOR").args([subcommand, "--offline", "--skip-version-check"]);
    Ok(trunk)
}

pub fn mdbook() -> Result<PathBuf> {
    installed("mdbook", MDBOOK_VERSION, "mdbook", &["--debug", "--no-default-features", "--features", "search"])
}

/// MkDocs with its Material theme, in a Python environment of its own.
pub fn mkdocs() -> Result<PathBuf> {
    let folder = cache()?.join(MKDOCS_PACKAGES.join("_").replace("==", "-"));
    let (python, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let program = |name: &str| folder.join(programs).join(format!("{name}{}", env::consts::EXE_SUFFIX));
    if !program("mkdocs").is_file() {
        announce(&format!("Installing MkDocs into {}", folder.display()));
        run(command(python).args(["-m", "venv"]).arg(&folder)).map_err(|error| {
            format!("{error}\nThe test of the MkDocs recipe needs Python 3 with venv: https://www.python.org/downloads")
        })?;
        run(command(program("python")).args(["-m", "pip", "install", "--quiet"]).args(MKDOCS_PACKAGES))?;
    }
    Ok(program("mkdocs"))
}

/// A program from an npm package, by the path of its script below `node_modules`.
pub fn npm_program(script: &str) -> Command {
    let mut node = command("node");
    node.arg(root().join("node_modules").join(script));
    node
}

pub fn npm_packages() -> Result {
    npm_packages_in(root())
}

pub fn npm_packages_in(folder: &Path) -> Result {
    require_node()?;
    let lock = folder.join("package-lock.json");
    let installed_lock = folder.join("node_modules").join(".installed-lock.json");
    let wanted = at(&lock, fs::read(&lock))?;
    if fs::read(&installed_lock).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    announce("Installing the npm packages");
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // When npm itself started this build, its options are in the environment: hence the last two.
    let options = ["--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--global=false", "--dry-run=false"];
    run(command(npm).current_dir(folder).arg("ci").args(options).stdout(std::io::stderr()))?;
    at(&installed_lock, fs::write(&installed_lock, wanted))
}

pub fn wasm_target() -> Result {
    let libraries = output(command("rustc").args(["--print", "target-libdir", "--target", WASM_TARGET]));
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    announce("Adding Rust's WebAssembly target");
    run(command("rustup").args(["target", "add", WASM_TARGET])).map_err(|error| {
        format!("{error}\nThe site needs Rust's {WASM_TARGET} target. Install Rust with rustup: https://rustup.rs")
    })
}

fn require_node() -> Result {
    let found = output(command("node").arg("--version"));
    let major = found.as_deref().and_then(|version| version.trim_start_matches('v').split('.').next()?.parse().ok());
    if major.is_some_and(|major: u32| major >= OLDEST_NODE) {
        return Ok(());
    }
    Err(format!(
        "error: the site needs Node.js {OLDEST_NODE} or later, and PATH has {}.\n\
         Install it from https://nodejs.org (on Windows: winget install OpenJS.NodeJS.LTS), then open a new terminal.",
        found.as_deref().unwrap_or("none")
    ))
}

/// The program must have exactly the version of the library.
fn wasm_bindgen_version() -> Result<String> {
    let path = root().join("Cargo.lock");
    let lock = at(&path, fs::read_to_string(&path))?;
    let line = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#).nth(1);
    let version = line.and_then(|line| line.split('"').nth(1));
    version.map(str::to_owned).ok_or_else(|| "error: Cargo.lock does not list wasm-bindgen.".to_owned())
}

fn installed(package: &str, version: &str, program: &str, options: &[&str]) -> Result<PathBuf> {
    let folder = cache()?.join(format!("{package}-{version}"));
    let path = folder.join("bin").join(format!("{program}{}", env::consts::EXE_SUFFIX));
    if !path.is_file() {
        announce(&format!("Installing {package} {version} into {} (once; a few minutes)", folder.display()));
        let arguments = ["install", "--locked", package, "--version", version, "--bin", program];
        run(cargo().args(arguments).args(options).arg("--root").arg(&folder))?;
    }
    Ok(path)
}

pub fn cache() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("BARRIER_LAB_CACHE") {
        return Ok(root().join(folder));
    }
    let system = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" }).map(PathBuf::from);
    let folder = system.filter(|folder| folder.is_absolute()).or_else(|| Some(env::home_dir()?.join(".cache")));
    folder
        .map(|folder| folder.join("barrier-lab"))
        .ok_or_else(|| "error: found no home folder. Set BARRIER_LAB_CACHE to a folder for the build tools.".to_owned())
}
