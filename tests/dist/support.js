// Running installed programs as a user would.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** The git URL of this checkout. An install from it gets the last commit. */
export const GIT_URL = pathToFileURL(resolve(".")).href;

/** For builds outside the checkout. They share compiled dependencies with each other, never with the checkout. */
export const INSTALL_TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target", "installs");

/** Returns what the program prints, and throws if it fails. */
export function run(program, words, options = {}) {
  // On Windows, npm is a batch file.
  const shell = process.platform === "win32" && program === "npm";
  const settings = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26, shell, ...options };
  return execFileSync(program, shell ? words.map((word) => `"${word}"`) : words, settings);
}
