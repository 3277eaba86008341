// The script of barrier-lab.html, which carries every file of the site inside it.

import { notice } from "./notice.js";
import { startSite } from "./start-site.js";

/** @type {{ wasm: string, content: Record<string, string> }} */
const { wasm, content } = JSON.parse(document.getElementById("assets")?.textContent ?? "");

startSite({
  compile: () => WebAssembly.compile(Uint8Array.from(atob(wasm), (character) => character.charCodeAt(0))),
  importEditor: () => import("./editor.js"),
  async fetchText(path) {
    if (!Object.hasOwn(content, path)) throw new Error(notice("fetch/not-included", { path }));
    return content[path];
  },
  siteUrl: () => location.href.split("#")[0],
});
