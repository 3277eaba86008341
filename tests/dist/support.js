// Running installed programs as a user would.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** The git URL of this checkout. An install from it gets the last commit. */
export const GIT_URL = pathToFileURL(resolve(".")).href;

/** Builds outside the checkout share its compiled dependencies. */
export const BUILD_ENVIRONMENT = {
  ...process.env,
  CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target"),
};

/** Returns what the program prints, and throws if it fails. */
export function run(program, words, options = {}) {
  // On Windows, npm is a batch file.
  const shell = process.platform === "win32" && program === "npm";
  const settings = { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26, env: BUILD_ENVIRONMENT, shell, ...options };
  return execFileSync(program, shell ? words.map((word) => `"${word}"`) : words, settings);
}
