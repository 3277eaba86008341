// The few words that must show without the wasm.

import { notices } from "barrier-lab:build";

/**
 * An entry of src/wording/en/scripts.txt.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function notice(key, values = {}) {
  return notices[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
