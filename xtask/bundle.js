// Makes a site of a folder that holds index.html and wasm-bindgen's output.
// Trunk runs this after each build; `cargo xtask build` names the folder itself.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transformSync } from "esbuild";

const CONTENT_FOLDERS = ["examples", "rules", "lessons", "reference"].filter((name) => existsSync(`static/${name}`));
const BROWSERS = ["chrome123", "firefox128", "safari17.5"];

const out = process.argv[2] ?? process.env.TRUNK_STAGING_DIR;
const minify = process.env.TRUNK_PROFILE === "release";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * The design system, then every style sheet of the given folders.
 * @param {string[]} folders
 */
function styles(folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(`static/css/${folder}`)
      .filter((name) => name.endsWith(".css"))
      .sort()
      .map((name) => `${folder}/${name}`),
  );
  const css = ["tokens.css", ...files].map((file) => read(`static/css/${file}`)).join("\n");
  return transformSync(css, { loader: "css", minify, target: BROWSERS }).code;
}

/**
 * Takes wasm-bindgen's output for one binary, and returns the module `barrier-lab:build` that describes it.
 * The glue becomes a function, so that a fresh instance can replace one that has trapped.
 * @param {string} binary
 * @param {string} wasmName
 * @param {string[]} cssFolders
 */
function adoptBinary(binary, wasmName, cssFolders) {
  const glue = read(join(out, `${binary}.js`));
  rmSync(join(out, `${binary}.js`));
  renameSync(join(out, `${binary}_bg.wasm`), join(out, wasmName));
  // A cached wasm from another build would not fit this glue.
  const hash = createHash("sha256").update(readFileSync(join(out, wasmName)));
  const version = hash
    .update(readFileSync(join(out, "barrier-lab-editor.js")))
    .digest("hex")
    .slice(0, 10);
  const source = `export const version = "${version}";
    export const css = ${JSON.stringify(styles(cssFolders))};
    export function createGlue(barrierLabHost, WebAssembly) { ${glue}; return wasm_bindgen; }`;
  return { version, source };
}

/**
 * @param {string} entry A file of static/js.
 * @param {"iife" | "esm"} format
 * @param {string} [buildModule]
 */
async function bundle(entry, format, buildModule) {
  const { outputFiles } = await build({
    entryPoints: [`static/js/${entry}`],
    bundle: true,
    write: false,
    format,
    minify,
    target: BROWSERS,
    plugins: [
      {
        name: "build",
        setup(plugin) {
          plugin.onResolve({ filter: /^barrier-lab:build$/ }, ({ path }) => ({ path, namespace: "build" }));
          plugin.onLoad({ filter: /./, namespace: "build" }, () => ({ contents: buildModule }));
        },
      },
    ],
  });
  return outputFiles[0].text;
}

for (const name of [...CONTENT_FOLDERS, "favicon.svg", "page.css"]) {
  cpSync(`static/${name}`, join(out, name), { recursive: true });
}
writeFileSync(join(out, "barrier-lab-editor.js"), await bundle("editor.js", "esm"));

const site = adoptBinary("site", "site.wasm", ["ui", "embed", "site"]);
writeFileSync(join(out, "site.js"), await bundle("site.js", "iife", site.source));
const page = read(join(out, "index.html")).replace(/"(site\.(?:wasm|js))"/g, `"$1?v=${site.version}"`);
writeFileSync(join(out, "index.html"), page);
