// The browser services that only the site imports, beside those of host.js.

export { readLarge, writeLarge } from "./large-texts.js";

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

/** @param {DragEvent} event */
export function draggedFiles({ dataTransfer }) {
  return dataTransfer?.types.includes("Files") ? dataTransfer.files : undefined;
}
