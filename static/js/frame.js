// An element's shadow root: what it shows while the wasm does not, its colour scheme, and the fence round its keys.

import { create } from "./dom.js";
import { attachStyledRoot } from "./runtime.js";

/** Text lighter than this, on Oklab's scale from 0 to 1, stands on a dark page. */
const LIGHT_TEXT = 0.62;

export class Frame {
  #host;
  #probe = create("span", { className: "embed-probe" });
  #box = create("div", { className: "root embed", tabIndex: -1 });

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    const root = attachStyledRoot(host);
    this.#box.part.add("frame");
    root.append(this.#probe, this.#box);
    // Yew and the editor have seen a key by now. The host's shortcuts would take it for their own.
    for (const type of ["keydown", "keyup", "keypress"])
      root.addEventListener(type, (event) => event.stopPropagation());
    // However the host switches its theme, the probe's inherited colour changes, and its transition reports that.
    this.#probe.addEventListener("transitionend", () => this.applyTheme());
  }

  applyTheme() {
    let theme = this.#host.getAttribute("theme")?.toLowerCase();
    if (theme !== "light" && theme !== "dark") {
      const lightness = Number.parseFloat(getComputedStyle(this.#probe).borderTopColor.replace("oklab(", ""));
      theme = lightness > LIGHT_TEXT ? "dark" : "light";
    }
    this.#box.style.colorScheme = theme;
  }

  /** A fresh node for Yew to mount on; it never removes its listeners from an old one. */
  newMountPoint() {
    this.applyTheme();
    // The control with the focus is about to go.
    if (this.#box.matches(":focus-within")) this.#box.focus({ preventScroll: true });
    const point = create("div", {});
    this.#box.replaceChildren(point);
    return point;
  }

  /**
   * @param {string} source
   * @param {string} [failure]
   */
  showSource(source, failure) {
    this.applyTheme();
    const notice = failure ? [create("p", { className: "notice tone-fault", role: "status" }, failure)] : [];
    const text = create("pre", { className: "code-block" }, source);
    text.part.add("source");
    this.#box.replaceChildren(...notice, ...(source || !failure ? [text] : []));
  }
}
