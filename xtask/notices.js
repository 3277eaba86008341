// The licence texts of what is compiled or bundled into the site. Their terms ask that they go with every copy.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Package */

/** @param {string} words */
const cargo = (words) =>
  execFileSync("cargo", `${words} --offline --features site`.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });

/** @returns {Package[]} */
function crates() {
  const tree = cargo("tree --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none");
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  /** @type {(Package & { manifest_path: string })[]} */
  const all = JSON.parse(cargo("metadata --format-version 1")).packages;
  const used = all.filter(({ name, version }) => linked.has(`${name} v${version}`));
  return used.map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * @param {Iterable<string>} bundledFiles
 * @returns {Package[]}
 */
function npmPackages(bundledFiles) {
  const folders = new Set(
    [...bundledFiles].flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  return [...folders].map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}

/** @param {Package} used */
function licenceText({ folder, license }) {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  // Where there is a choice, the site takes MIT.
  const chosen = files.some((name) => /mit/i.test(name)) ? files.filter((name) => !/apache/i.test(name)) : files;
  const texts = chosen.map((name) => readFileSync(join(folder, name), "utf8").trim());
  return texts.join("\n\n") || `Licensed under ${license}. The package has no licence file of its own.`;
}

/** @param {Iterable<string>} bundledFiles The paths of the files that esbuild read. */
export function notices(bundledFiles) {
  /** @type {Map<string, string[]>} */
  const namesByText = new Map();
  for (const used of [...crates(), ...npmPackages(bundledFiles)]) {
    const text = licenceText(used);
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${used.name} ${used.version}`]);
  }
  const sections = [...namesByText].map(([text, names]) => `${"=".repeat(80)}\n${names.join(", ")}\n\n${text}\n`);
  const opening = "Barrier Lab is built with the Rust standard library (MIT OR Apache-2.0) and the packages below.\n";
  return [opening, ...sections].join("\n");
}
