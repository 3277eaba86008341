// Makes a site of a folder that holds index.html and wasm-bindgen's output.
// Trunk runs this after each build; `cargo xtask build` names the folder itself.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transformSync } from "esbuild";
import { notices } from "./notices.js";

const CONTENT = /^(examples|rules|lessons|reference)\//;
const BROWSERS = ["chrome123", "firefox128", "safari17.5"];

const out = process.argv[2] ?? process.env.TRUNK_STAGING_DIR;
const isRelease = process.env.TRUNK_PROFILE === "release";

/** @type {Set<string>} */
const bundledFiles = new Set();

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

const scriptWords = [...read("src/wording/en/scripts.txt").matchAll(/^(\S+) = (.*)$/gm)].map((entry) => entry.slice(1));

const contentFiles = readdirSync("static", { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => CONTENT.test(path) && statSync(`static/${path}`).isFile());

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
  return transformSync(css, { loader: "css", minify: isRelease, target: BROWSERS }).code;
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
  const css = styles(cssFolders);
  const hash = createHash("sha256")
    .update(readFileSync(join(out, wasmName)))
    .update(css);
  const version = hash
    .update(readFileSync(join(out, "barrier-lab-editor.js")))
    .digest("hex")
    .slice(0, 10);
  const source = `export const version = "${version}";
    export const css = ${JSON.stringify(css)};
    export const notices = ${JSON.stringify(Object.fromEntries(scriptWords))};
    export function createGlue(barrierLabHost, WebAssembly) { ${glue}; return wasm_bindgen; }`;
  return { version, source };
}

/**
 * @param {string} entry A file of static/js.
 * @param {"iife" | "esm"} format
 * @param {string} [buildModule]
 */
async function bundle(entry, format, buildModule) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`static/js/${entry}`],
    bundle: true,
    write: false,
    metafile: true,
    format,
    minify: isRelease,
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
  for (const path of Object.keys(metafile.inputs)) bundledFiles.add(path);
  return outputFiles[0].text;
}

/**
 * The whole site as one page, whose policy forbids every request.
 * @param {string} page
 * @param {string} buildModule
 */
async function singleFile(page, buildModule) {
  const content = Object.fromEntries(contentFiles.map((path) => [path, read(`static/${path}`)]));
  const data = JSON.stringify({ content, wasm: readFileSync(join(out, "site.wasm"), "base64") });
  const [script, style] = [await bundle("single-file.js", "iife", buildModule), read("static/page.css")];
  /** @param {string} text */
  const allow = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${allow(script)} 'wasm-unsafe-eval'; style-src ${allow(style)}; img-src data: blob:`;
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(read("static/favicon.svg"))}">
    <style>${style}</style>`;
  const tail = `<script id="assets" type="application/json">${data.replaceAll("<", "\\u003c")}</script>
    <script>${script}</script>`;
  return page
    .replace(/\s*<(link[^>]*|script[^>]*><\/script)>/g, "")
    .replace("</body>", () => `${tail}</body>`)
    .replace("</head>", () => `${head}</head>`);
}

// With their own ending, Markdown files would be rendered or dropped by a generator that the site is copied into.
for (const path of contentFiles) cpSync(`static/${path}`, join(out, `${path}.txt`));
for (const name of ["favicon.svg", "page.css"]) cpSync(`static/${name}`, join(out, name));
writeFileSync(join(out, "barrier-lab-editor.js"), await bundle("editor.js", "esm"));

const site = adoptBinary("site", "site.wasm", ["ui", "embed", "site"]);
const page = read(join(out, "index.html"));
writeFileSync(join(out, "site.js"), await bundle("site.js", "iife", site.source));
writeFileSync(join(out, "index.html"), page.replace(/"(site\.(?:wasm|js))"/g, `"$1?v=${site.version}"`));
if (isRelease) {
  const licences = notices(bundledFiles);
  writeFileSync(join(out, "LICENSES.txt"), licences);
  const comment = `<!--\n${licences.replaceAll(/--!?>/g, "")}-->\n`;
  writeFileSync(join(out, "barrier-lab.html"), (await singleFile(page, site.source)) + comment);
}

// A quick build leaves the embed out unless asked.
if (existsSync(join(out, "embed.js"))) {
  const embed = adoptBinary("embed", "barrier-lab.wasm", ["ui", "embed"]);
  writeFileSync(join(out, "barrier-lab.js"), await bundle("loader.js", "iife", embed.source));
  writeFileSync(join(out, "iframe.js"), await bundle("iframe.js", "iife"));
  cpSync("static/embed.html", join(out, "embed.html"));
}
