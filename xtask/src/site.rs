//! Building the site: wasm-bindgen's output goes into a folder, and `bundle.js` makes a site of it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::process::{Result, announce, at, cargo, command, root, run, target_folder};
use crate::tools::{self, WASM_TARGET};

pub fn dist() -> Result {
    let mut trunk = tools::trunk("build")?;
    announce("Building the site into dist/");
    // `npm pack` runs this, and its callers read the name of the package from standard output.
    run(for_release(&mut trunk).stdout(std::io::stderr()))
}

pub fn serve(dev: bool, trunk_options: &[&str]) -> Result {
    let mut trunk = tools::trunk("serve")?;
    announce("Building the site; it opens in your browser when it is ready");
    if !dev {
        for_release(&mut trunk);
    }
    trunk.arg("--dist").arg(target_folder().join("served"));
    run(trunk.args(trunk_options))
}

/// Also keeps the builder's home folder out of the panic messages of what is published.
fn for_release(trunk: &mut Command) -> &mut Command {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let remap = home.map(|home| format!("--remap-path-prefix={}=cargo", home.display()));
    let own_flags = env::var("RUSTFLAGS").unwrap_or_default();
    // The encoded form allows spaces in a path.
    let flags: Vec<&str> = own_flags.split_whitespace().chain(remap.as_deref()).collect();
    trunk.arg("--release").env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
}

pub fn quick_folder() -> PathBuf {
    target_folder().join("web")
}

/// An incremental, unoptimised build. Trunk would always build both wasm binaries, so this goes without it.
pub fn build_quickly(with_embed: bool) -> Result {
    let wasm_bindgen = tools::prepare()?;
    let folder = quick_folder();
    if folder.exists() {
        at(&folder, fs::remove_dir_all(&folder))?;
    }
    let binaries = std::iter::once(("site", "site")).chain(with_embed.then_some(("embed", "web")));
    for (binary, feature) in binaries {
        run(cargo().args(["build", "--target", WASM_TARGET, "--bin", binary, "--features", feature]))?;
        let wasm = target_folder().join(WASM_TARGET).join("debug").join(binary).with_extension("wasm");
        let options = ["--target", "no-modules", "--no-typescript", "--out-dir"];
        run(command(&wasm_bindgen).args(options).arg(&folder).arg(wasm))?;
    }
    at(&folder, fs::copy(root().join("index.html"), folder.join("index.html")))?;
    run(command("node").arg("xtask/bundle.js").arg(&folder))
}
