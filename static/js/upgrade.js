// Turns the fenced blocks that documentation generators write into elements.

import { OPTIONS } from "./options.js";

const BLOCKS = [
  "pre:is(.d3ds, .language-d3ds, .lang-d3ds)",
  "pre:has(> code:is(.language-d3ds, .lang-d3ds))",
  ":is(.language-d3ds, .highlight-d3ds) pre",
].join();

/** @param {ParentNode} root */
export function upgrade(root = document) {
  for (const block of root.querySelectorAll(BLOCKS)) {
    if (block.closest("barrier-lab")) continue;
    const element = document.createElement("barrier-lab");
    for (const carrier of [block, block.querySelector("code")]) {
      for (const [name, value] of carrier ? optionsOf(carrier) : []) element.setAttribute(name, value);
    }
    block.replaceWith(element);
    element.append(block);
  }
}

/**
 * Generators keep the words after `d3ds` as attributes, as classes, or together in `data-meta`.
 * @param {HTMLElement | Element} carrier
 */
function optionsOf(carrier) {
  /** @type {Map<string, string>} */
  const options = new Map();
  for (const name of OPTIONS) {
    const value = carrier.getAttribute(name) ?? carrier.getAttribute(`data-${name}`);
    if (value !== null) options.set(name, value);
  }
  const words = `${carrier.getAttribute("data-meta") ?? ""} ${carrier.className}`.match(/(?:"[^"]*"|\S)+/g) ?? [];
  let last = "";
  for (const word of words) {
    const [name, ...value] = word.replaceAll('"', "").split("=");
    if (OPTIONS.includes(name)) {
      last = name;
      // Within quotes, mdBook has turned the commas of a list into spaces.
      options.set(name, name === "lanes" ? value.join("=").replace(/(?<!,) +/g, ",") : value.join("="));
    } else if ((last === "lanes" || last === "lines") && !/^(hljs|lang(uage)?-.*)$/.test(word)) {
      // Without quotes, it has split the list into classes.
      options.set(last, `${options.get(last)},${word}`);
    }
  }
  return options;
}
