// Browser services that Rust imports (src/web/browser/host.rs). Each is far smaller here than through web-sys.

import { notice } from "./notice.js";

/**
 * Unlike `scrollIntoView`, this never moves the page round the scroller.
 * @param {HTMLElement} scroller
 * @param {Element} element
 */
export function scrollWithin(scroller, element) {
  const [outer, inner] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  // A slide is zoomed, and its rectangles with it.
  const zoom = outer.height / scroller.offsetHeight;
  scroller.scrollTop += (inner.top + inner.height / 2 - outer.top - outer.height / 2) / zoom;
}

/** @param {Element} element */
export function scrollPageTo(element) {
  element.scrollIntoView({ block: "nearest" });
}

/**
 * Moves the focus among the elements that match `selector`, as an arrow, Home or End key asks.
 * @param {KeyboardEvent} event
 * @param {Element} group
 * @param {string} selector
 * @returns {number | undefined} The position of the element that now has the focus.
 */
export function moveFocus(event, group, selector) {
  const items = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
  const at = items.findIndex((item) => item.matches(":focus"));
  const next = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[
    event.key
  ];
  if (next === undefined || items.length === 0 || event.altKey) return undefined;
  event.preventDefault();
  const position = (next + items.length) % items.length;
  items[position].focus();
  return position;
}

/** @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP, as on many studio intranets, has no clipboard object.
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) throw new Error(notice("clipboard/refused"));
}

/**
 * A file's text, by its byte order mark or else as UTF-8. Bad bytes become U+FFFD.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  const reader = new FileReader();
  reader.readAsText(file, "utf-8");
  return new Promise((resolve, reject) => {
    reader.onloadend = () => (reader.error ? reject(reader.error) : resolve(String(reader.result)));
  });
}
