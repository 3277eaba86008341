// Reading a scenario out of a page.

import { fetchOk } from "./assets.js";
import { readText } from "./host.js";
import { notice } from "./notice.js";

/**
 * The scenario written inside an element, without its common indentation and the blank lines round it.
 * @param {Element} element
 */
export function inlineSource(element) {
  const holder = element.querySelector('script[type="text/d3ds"], pre code') ?? element.querySelector("pre") ?? element;
  const lines = textOf(holder).split(/\r?\n/);
  const written = lines.filter((line) => line.trim());
  const indent = written.reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const kept = lines.slice(
    lines.findIndex((line) => line.trim()),
    lines.findLastIndex((line) => line.trim()) + 1,
  );
  return kept.map((line) => line.slice(indent)).join("\n");
}

/**
 * Some highlighters end lines with `<br>`, which `textContent` would drop.
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (node instanceof Text) return node.data;
  return node.nodeName === "BR" ? "\n" : [...node.childNodes].map(textOf).join("");
}

/**
 * The scenario that a `src` attribute names: a file, or a share link, which may bring the exercise that it answers.
 * @param {string} src
 * @param {import("./engine.js").Engine} engine
 * @returns {Promise<[text: string, starter?: string]>}
 */
export async function remoteSource(src, engine) {
  const { href, hash } = new URL(src, document.baseURI);
  if (hash.includes("?")) return (await engine.start()).readLink(hash);
  const text = await readText(await (await fetchOk(href)).blob());
  if (text.includes("\uFFFD")) throw new Error(notice("fetch/not-text", { url: href }));
  return [text];
}

/** Resolves once the parser has delivered the content of every element. */
export async function documentParsed() {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
}
