// Where the wasm, the editor and the content files come from.

import { version } from "barrier-lab:build";
import { notice } from "./notice.js";

/**
 * @typedef {object} Assets
 * @property {() => Promise<WebAssembly.Module>} compile
 * @property {() => Promise<object>} importEditor
 * @property {(path: string) => Promise<string>} fetchText
 * @property {() => string} siteUrl The address that a route such as `#/playground` is appended to.
 */

/**
 * The files beside a script.
 * @param {string} scriptUrl
 * @param {string} wasmName
 * @param {string} siteUrl
 * @returns {Assets}
 */
export function assetsBeside(scriptUrl, wasmName, siteUrl) {
  /** @param {string} name */
  const versioned = (name) => new URL(`${name}?v=${version}`, scriptUrl).href;
  // A browser remembers that a module failed to load, so each new attempt needs a new address.
  let failures = 0;
  return {
    async compile() {
      const response = await fetchOk(versioned(wasmName));
      // Streaming needs this media type, which not every documentation host sends.
      return WebAssembly.compileStreaming(
        response.headers.get("Content-Type") === "application/wasm"
          ? response
          : new Response(response.body, { headers: { "Content-Type": "application/wasm" } }),
      );
    },
    importEditor: () =>
      import(versioned("barrier-lab-editor.js") + (failures ? `&retry=${failures}` : "")).catch((error) => {
        failures++;
        throw error;
      }),
    fetchText: async (path) => (await fetchOk(new URL(`${path}.txt`, scriptUrl).href)).text(),
    siteUrl: () => siteUrl,
  };
}

/** @param {string} url */
export async function fetchOk(url) {
  const response = await fetch(url).catch(() => {
    throw new Error(notice("fetch/failed", { url, why: likelyCause(new URL(url)) }).trim());
  });
  if (!response.ok) throw new Error(notice("fetch/status", { url, status: response.status }));
  return response;
}

/**
 * A browser does not tell a script why a request failed.
 * @param {URL} url
 */
function likelyCause({ protocol, origin }) {
  if (protocol === "file:") return notice("fetch/from-file");
  if (origin === location.origin) return "";
  return notice("fetch/other-origin");
}
