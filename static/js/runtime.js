// Starts the wasm and notices when it traps.

import { createGlue, css } from "barrier-lab:build";
import * as compression from "./compression.js";
import { keepFocus } from "./focus.js";
import * as host from "./host.js";

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * An open shadow root with the product's styles. Adopted sheets need no exception in a content security policy.
 * @param {Element} element
 */
export function attachStyledRoot(element) {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  const root = element.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  keepFocus(root);
  return root;
}

/**
 * Starts a fresh instance. After a trap its memory cannot be trusted, so it never runs again.
 * @param {WebAssembly.Module} module
 * @param {import("./assets.js").Assets} assets
 * @param {(reason: string) => void} onTrap
 * @returns {Promise<import("./wasm.js").Exports>}
 */
export async function instantiate(module, assets, onTrap) {
  let trapped = false;
  let panic = "";

  /** @param {Function} call */
  const guard =
    (call) =>
    (/** @type {unknown[]} */ ...values) => {
      // Timers and promises may still call in, and the glue reads some results as pairs.
      if (trapped) return [];
      try {
        return call(...values);
      } catch (error) {
        if (!trapped) queueMicrotask(() => onTrap(panic || String(error)));
        trapped = true;
        throw error;
      }
    };

  // The glue reaches the wasm only through these exports, whether for a call, an event or a timer.
  const guarded = Object.create(WebAssembly);
  guarded.instantiate = async (/** @type {WebAssembly.Module} */ _, /** @type {WebAssembly.Imports} */ imports) => {
    const instance = await WebAssembly.instantiate(module, imports);
    const members = Object.entries(instance.exports);
    const exports = members.map(([name, member]) => [name, typeof member === "function" ? guard(member) : member]);
    return { module, instance: { exports: Object.fromEntries(exports) } };
  };

  /** @param {string} message */
  const notePanic = (message) => {
    panic = message;
    console.error(message);
  };
  const glue = createGlue({ ...host, ...compression, ...assets, notePanic }, guarded);
  await glue({ module_or_path: module });
  return glue;
}
