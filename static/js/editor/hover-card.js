/** @import { Paragraph, Services } from "./services.js" */

/**
 * @param {Paragraph[]} paragraphs
 * @param {Services} services
 */
export function hoverCard(paragraphs, services) {
  const card = Object.assign(document.createElement("div"), { className: "hover-card" });
  for (const { className, pieces, fix } of paragraphs) {
    const paragraph = Object.assign(document.createElement(fix === undefined ? "p" : "button"), { className });
    for (const [pieceClass, textContent] of pieces) {
      const tag = pieceClass ? "code" : "span";
      paragraph.append(Object.assign(document.createElement(tag), { className: pieceClass, textContent }));
    }
    if (fix !== undefined) paragraph.addEventListener("click", () => services.applyFix(fix));
    card.append(paragraph);
  }
  return card;
}
