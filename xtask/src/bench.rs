//! Builds the product and its peers, then hands over to `bench/run.js`, which measures them side by side.

use std::env::consts::EXE_SUFFIX;

use crate::process::{Result, announce, cargo, command, root, run, target_folder};
use crate::{site, tools};

pub fn run_all(options: &[&str]) -> Result {
    site::dist()?;
    // The peers have packages of their own, so that tests never install them.
    tools::npm_packages_in(&root().join("bench"))?;
    announce("Building the command line and the wgpu peer");
    run(cargo().args(["build", "--locked", "--release"]))?;
    let peer_folder = tools::cache()?.join("wgpu-peer");
    let peer_build = ["build", "--release", "--manifest-path", "bench/wgpu-peer/Cargo.toml", "--target-dir"];
    run(cargo().args(peer_build).arg(&peer_folder))?;

    let peer = peer_folder.join("release").join(format!("wgpu-peer{EXE_SUFFIX}"));
    let binary = target_folder().join("release").join(format!("barrier-lab{EXE_SUFFIX}"));
    let mut node = command("node");
    node.arg("bench/run.js").arg("--peer").arg(peer).arg("--binary").arg(binary).args(options);
    run(node.env("BARRIER_LAB_SITE", root().join("dist")))
}
