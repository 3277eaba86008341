// npm runs this before it packs the package or installs it from git. It builds dist/.

import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

// npm also runs it after fetching the development packages, which needs no build.
const isOwnInstall = ["install", "ci"].includes(process.env.npm_command ?? "");
if (!(isOwnInstall && resolve(process.env.npm_config_local_prefix ?? "") === process.cwd())) {
  const { error, status } = spawnSync("cargo", ["xtask", "dist"], { stdio: "inherit" });
  if (error) console.error("error: building Barrier Lab from source needs Rust. Install it from https://rustup.rs");
  process.exitCode = status ?? 1;
}
