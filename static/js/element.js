// The <barrier-lab> element. It holds the text and the step, so they outlive a move in the page or a new wasm instance.

import { Frame } from "./frame.js";
import { notice } from "./notice.js";
import { OPTIONS } from "./options.js";
import { documentParsed, inlineSource, remoteSource } from "./source.js";

/** How far outside the window an element already starts. */
const START_MARGIN = "300px";

/** @typedef {import("../../npm/barrier-lab.js").BarrierLabMembers} Members */

/** @param {import("./engine.js").Engine} engine */
export function defineElement(engine) {
  /** @implements {Members} */
  class BarrierLabElement extends HTMLElement {
    static observedAttributes = [...OPTIONS, "src"];

    #frame = new Frame(this);
    #visibility = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#wake(), {
      rootMargin: START_MARGIN,
    });
    #content = new MutationObserver(() => this.#load());
    /** @type {AbortController | undefined} Ends with the connection to the page. */
    #connection;
    /** @type {import("./wasm.js").Mounted | undefined} */
    #mounted;
    /** @type {string | undefined} The page's own text, once it is known. */
    #source;
    /** @type {string | undefined} The text that the user or a script put in its place. */
    #edited;
    /** @type {string | undefined} The last value from a script. An element without text of its own resets to it. */
    #assigned;
    /** @type {string | undefined} The `src` that `#source` came from. */
    #fetched;
    /** @type {number | string | undefined} Where a script asked to go, until the wasm has gone there. */
    #askedStep;
    /** @type {number | undefined} Where a new mount resumes; without it, the attribute counts. */
    #resumeStep;
    #stepSerial = 0;
    /** @type {import("./wasm.js").Report | undefined} */
    #report;
    #awake = false;
    // These count attempts, so that a slow one cannot undo a later one.
    #loads = 0;
    #mounts = 0;

    get value() {
      return this.#edited ?? this.#source ?? this.#writtenSource();
    }

    set value(text) {
      if (String(text) === this.value) return;
      this.#edited = this.#assigned = String(text);
      this.#resumeStep = undefined;
      this.#mount();
    }

    /** @returns {number} */
    get step() {
      return Number(this.#askedStep) || (this.#report?.step ?? 0);
    }

    /** @param {number | string} step */
    set step(step) {
      this.#askedStep = step;
      this.#stepSerial++;
      this.#update();
    }

    get steps() {
      return this.#isCompose() ? 0 : (this.#wasm()?.countSteps(this.value) ?? 0);
    }

    get diagnostics() {
      return this.#isCompose() ? [] : (this.#wasm()?.check(this.value) ?? []);
    }

    get shareUrl() {
      return this.#report?.shareUrl ?? "";
    }

    reset() {
      this.#edited = this.#source ? undefined : this.#assigned;
      this.#askedStep = this.#resumeStep = undefined;
      this.#mount();
    }

    connectedCallback() {
      // A script may have set these before the element was defined, hiding the accessors.
      for (const name of /** @type {const} */ (["value", "step"])) {
        const early = Object.getOwnPropertyDescriptor(this, name);
        if (early && delete this[name]) this[name] = early.value;
      }
      this.#connection = new AbortController();
      const { signal } = this.#connection;
      addEventListener("beforeprint", () => this.#wake(), { signal });
      for (const type of ["pointerdown", "click", "keydown", "input", "paste"]) {
        this.addEventListener(type, () => this.#wasm(), { signal, capture: true });
      }
      engine.trapListeners.add(this.#onTrap);
      this.#content.observe(this, { childList: true, characterData: true, subtree: true });
      // A page of the site must get its old height back, for Back to find the old place in it.
      if (this.dataset.keptAs) this.#awake = true;
      else this.#visibility.observe(this);
      this.#load();
    }

    disconnectedCallback() {
      this.#connection?.abort();
      this.#connection = undefined;
      engine.trapListeners.delete(this.#onTrap);
      this.#content.disconnect();
      this.#visibility.disconnect();
      this.#awake = false;
      this.#loads++;
      this.#unmount();
    }

    /**
     * @param {string} name
     * @param {string | null} before
     * @param {string | null} after
     */
    attributeChangedCallback(name, before, after) {
      if (name === "step") {
        this.#askedStep = this.#resumeStep = undefined;
        this.#stepSerial++;
      }
      if (!this.#connection) return;
      if (name === "theme") return this.#frame.applyTheme();
      const changesSource = name === "view" ? this.#isCompose(before) !== this.#isCompose(after) : name === "src";
      if (name === "value" && this.#isCompose()) this.#source = this.#edited = undefined;
      if (changesSource || this.#source === undefined) this.#load();
      else this.#update();
    }

    #isCompose(view = this.getAttribute("view")) {
      return view?.toLowerCase() === "compose";
    }

    #writtenSource() {
      return (this.#isCompose() ? this.getAttribute("value") : null) ?? inlineSource(this);
    }

    /** The instance, for work on behalf of this element. */
    #wasm() {
      engine.user = this;
      return engine.wasm;
    }

    /** Reads the source and starts the wasm, side by side. */
    async #load() {
      const load = ++this.#loads;
      try {
        await Promise.all([engine.start(), this.#readSource(load)]);
        if (load === this.#loads && !this.#mounted) this.#mount();
      } catch (error) {
        await documentParsed();
        if (load === this.#loads)
          this.#fail(notice("element/not-loaded", { cause: /** @type {Error} */ (error).message }));
      }
    }

    /** @param {number} load */
    async #readSource(load) {
      const src = (!this.#isCompose() && this.getAttribute("src")) || undefined;
      if (src && src === this.#fetched) return;
      await documentParsed();
      const [text, starter] = src ? await remoteSource(src, engine) : [this.#writtenSource()];
      const source = starter ?? text;
      if (load !== this.#loads) return;
      this.#fetched = src;
      if (source === this.#source && starter === undefined) return this.#update();
      if (this.#source !== undefined) this.#edited = this.#resumeStep = undefined;
      if (starter !== undefined) this.#edited ??= text;
      this.#source = source;
      this.#unmount();
      if (!this.hasAttribute("failed")) this.#frame.showSource(this.value);
    }

    #wake() {
      this.#visibility.disconnect();
      this.#awake = true;
      if (!this.#mounted && !this.hasAttribute("failed")) this.#mount();
    }

    #mount() {
      if (this.#source === undefined || !this.#connection || !engine.wasm) return;
      this.removeAttribute("failed");
      this.removeAttribute("ready");
      if (!this.#awake) return this.#frame.showSource(this.value);
      const mount = ++this.#mounts;
      engine.takeTurn(this, (wasm) => {
        if (mount !== this.#mounts) return;
        this.#mounted?.destroy();
        this.#mounted = wasm.mountEmbed(this.#frame.newMountPoint(), this.#request());
      });
    }

    #unmount() {
      this.#mounts++;
      this.#mounted?.destroy();
      this.#mounted = undefined;
      this.removeAttribute("ready");
    }

    #update() {
      if (this.hasAttribute("ready") && this.#wasm()) this.#mounted?.update(this.#request());
      else if (!this.hasAttribute("failed")) this.#mount();
    }

    /** @returns {import("./wasm.js").Request} */
    #request() {
      const mount = this.#mounts;
      /** @param {() => void} call Runs after the wasm has returned, so that no listener of the host can disturb it. */
      const later = (call) => queueMicrotask(() => mount === this.#mounts && call());
      return {
        value: this.value,
        source: this.#source || (this.#assigned ?? ""),
        step: (this.#askedStep ?? this.#resumeStep)?.toString() ?? this.getAttribute("step"),
        stepSerial: this.#stepSerial,
        language: this.closest("[lang]")?.getAttribute("lang") ?? "",
        keptAs: this.dataset.keptAs,
        isFirst: this.#report === undefined,
        attribute: (name) => this.getAttribute(name),
        report: (value, step, solved, shareUrl) => later(() => this.#receive({ value, step, solved, shareUrl })),
      };
    }

    /** @param {import("./wasm.js").Report} report */
    #receive(report) {
      const { value, step, solved } = report;
      const [before, wasReady, isEdit] = [this.#report, this.hasAttribute("ready"), value !== this.value];
      const moved = before !== undefined && step !== before.step;
      if (isEdit) this.#edited = value;
      if ((moved && wasReady) || this.#askedStep !== undefined) this.#resumeStep = step;
      this.#askedStep = undefined;
      this.#report = report;
      this.toggleAttribute("ready", true);
      if (isEdit) this.#fire("change", { value });
      if (moved) this.#fire("step", { step });
      if (solved && wasReady && !before?.solved) this.#fire("solved", { value });
    }

    /**
     * @param {string} reason
     * @param {object | undefined} culprit
     */
    #onTrap = (reason, culprit) => {
      if (!this.#connection) return;
      this.#unmount();
      if (culprit === this) this.#fail(notice("element/stopped", { cause: reason }));
      else if (!this.hasAttribute("failed")) this.#load();
    };

    /** @param {string} message */
    #fail(message) {
      this.#unmount();
      this.#frame.showSource(this.value, message);
      this.setAttribute("failed", "");
      // Bubbling, it would reach the host's window.onerror.
      this.dispatchEvent(new CustomEvent("error", { detail: { message } }));
    }

    /**
     * @param {string} type
     * @param {object} detail
     */
    #fire(type, detail) {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    }
  }
  customElements.define("barrier-lab", BarrierLabElement);
}
