import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLEAN, FAULTY } from "../browser/support/embeds.js";
import { temporaryFolder } from "../browser/support/harness.js";
import { GIT_URL, INSTALL_TARGET, run } from "./support.js";

/** Installs unoptimised, which is the same but for the time it takes, and checks two scenarios with the result. */
function installAndCheck(folder, source) {
  const options = ["--debug", "--locked", "--root", folder, "--target-dir", INSTALL_TARGET];
  run("cargo", ["install", ...options, ...source], { cwd: folder });
  const programs = readdirSync(join(folder, "bin"));
  assert.deepEqual(
    programs.map((name) => name.replace(/\.exe$/, "")),
    ["barrier-lab"],
  );
  const check = (input) =>
    spawnSync(join(folder, "bin", programs[0]), ["check", "--format", "json"], { input, cwd: folder });
  assert.equal(check(CLEAN).status, 0);
  const { status, stdout } = check(FAULTY);
  assert.equal(status, 1);
  assert.deepEqual(
    JSON.parse(stdout).diagnostics.map(({ line }) => line),
    [7],
  );
}

test("cargo install --git installs the one command, and it checks a scenario", (t) => {
  installAndCheck(temporaryFolder(t), ["--git", GIT_URL, "barrier-lab"]);
});

test("the crate from cargo package builds outside the checkout", (t) => {
  const folder = temporaryFolder(t);
  run("cargo", [
    "package",
    "--package",
    "barrier-lab",
    "--locked",
    "--no-verify",
    "--allow-dirty",
    "--target-dir",
    folder,
  ]);
  const crate = readdirSync(join(folder, "package")).find((name) => name.endsWith(".crate"));
  run("tar", ["-xzf", `package/${crate}`], { cwd: folder });
  installAndCheck(folder, ["--path", crate.replace(/\.crate$/, "")]);
});
