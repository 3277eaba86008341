// Browser services that Rust imports (src/web/browser/host.rs). Each is far smaller here than through web-sys.

const POPUP_GAP = 4;
const VIEWPORT_MARGIN = 8;
const MAX_CANVAS_SIDE = 16_384;
const MAX_CANVAS_AREA = 8192 * 8192;

/**
 * Puts an open popover under its anchor, or over it where there is more room, and keeps it on screen.
 * @param {HTMLElement} popup
 * @param {Element} anchor
 */
export function placePopup(popup, anchor) {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const below = innerHeight - bottom - POPUP_GAP - VIEWPORT_MARGIN;
  const above = top - POPUP_GAP - VIEWPORT_MARGIN;
  const flipped = popup.scrollHeight > below && above > below;
  popup.style.maxHeight = `${flipped ? above : below}px`;
  const furthestLeft = document.documentElement.clientWidth - popup.offsetWidth - VIEWPORT_MARGIN;
  popup.style.left = `${scrollX + Math.max(VIEWPORT_MARGIN, Math.min(left, furthestLeft))}px`;
  popup.style.top = `${scrollY + (flipped ? top - POPUP_GAP - popup.offsetHeight : bottom + POPUP_GAP)}px`;
}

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
  if (!copied) throw new Error("The browser refused to copy");
}

/**
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves an SVG picture as a PNG, at twice its size where a canvas can be that large.
 * @param {string} name
 * @param {string} svg
 */
export async function downloadPng(name, svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(2, MAX_CANVAS_SIDE / Math.max(width, height), Math.sqrt(MAX_CANVAS_AREA / (width * height)));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(name, "image/png", await canvas.convertToBlob());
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

/** @param {DragEvent} event */
export function draggedFiles({ dataTransfer }) {
  return dataTransfer?.types.includes("Files") ? dataTransfer.files : undefined;
}
