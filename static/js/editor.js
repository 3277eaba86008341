// The CodeMirror adapter. It is a bundle of its own, imported when someone first edits. Colours, squiggles,
// completion and hover all come from Rust (src/web/editor/), and every offset is in UTF-16 units.
import { autocompletion } from "@codemirror/autocomplete";
import { history, isolateHistory, redo, undo } from "@codemirror/commands";
import { search } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, hoverTooltip, lineNumbers, placeholder } from "@codemirror/view";
import { hoverCard } from "./editor/hover-card.js";
import { foldAway, markFindings, marking, markSteps } from "./editor/marks.js";
import { typing } from "./editor/typing.js";

/** @import { Mark, Services } from "./editor/services.js" */

/** A longer text is checked once typing pauses, so that the checker never holds up a keystroke. */
const LONGEST_CHECKED_AT_ONCE = 100_000;
const PAUSE_MS = 400;

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromSession = Annotation.define();

export class Editor {
  #view;
  #services;
  /** The timer that will hand the text over, while the session has an older one. */
  #pending = 0;
  /** CodeMirror's timers can outlive it, and must not call the services then. */
  #isDestroyed = false;

  /**
   * @param {Element} parent
   * @param {string} text
   * @param {Services} services
   */
  constructor(parent, text, services) {
    this.#services = services;
    this.#view = new EditorView({ parent, state: this.#state(text) });
    // The session must have the last keystroke before the page goes, for the draft.
    addEventListener("pagehide", this.#flush, true);
  }

  /** @param {string} doc */
  #state(doc) {
    const services = this.#services;
    /** @type {import("@codemirror/autocomplete").CompletionSource} */
    const complete = ({ state, pos, explicit }) => {
      if (this.#isDestroyed) return null;
      if (!explicit && (this.#pending || !/[\p{L}\p{N}_=|,[ ]/u.test(state.sliceDoc(pos - 1, pos)))) return null;
      if (!explicit && state.sliceDoc(state.doc.lineAt(pos).from, pos).trim() === "") return null;
      const [from, to, options] = services.complete(state.doc.toString(), pos) ?? [];
      if (from === undefined || !options) return null;
      const typed = state.sliceDoc(from, to);
      // Enter must start a new line when there is nothing left to complete.
      if (!explicit && options.some((option) => option.apply === typed)) return null;
      return { from, to, options: options.map((option, rank) => ({ ...option, boost: Math.max(99 - rank, -99) })) };
    };
    /** @type {import("@codemirror/view").HoverTooltipSource} */
    const hover = (_, offset, side) => {
      const found = this.#pending || this.#isDestroyed ? undefined : services.hover(side < 0 ? offset - 1 : offset);
      return found ? { pos: found[0], end: found[1], create: () => ({ dom: hoverCard(found[2], services) }) } : null;
    };
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        search({ top: true }),
        placeholder("Declare a texture or buffer, then use it inside an execute block."),
        typing,
        EditorView.lineWrapping,
        EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
        EditorState.tabSize.of(2),
        EditorView.contentAttributes.of({ "aria-label": "Scenario", tabindex: "0" }),
        marking(services),
        autocompletion({ override: [complete], icons: false, optionClass: (option) => `syntax-${option.type}` }),
        hoverTooltip(hover, { hideOnChange: true }),
        EditorView.domEventHandlers({ blur: () => void this.#flush() }),
        EditorView.updateListener.of((update) => this.#updated(update)),
      ],
    });
  }

  /** @param {import("@codemirror/view").ViewUpdate} update */
  #updated({ docChanged, selectionSet, state, transactions }) {
    if (transactions.some((change) => change.annotation(fromSession))) return;
    if (docChanged) {
      clearTimeout(this.#pending);
      this.#pending = window.setTimeout(this.#flush, PAUSE_MS);
      if (state.doc.length <= LONGEST_CHECKED_AT_ONCE) this.#flush();
    } else if (selectionSet && !this.#pending) {
      this.#services.moved(state.selection.main.head);
    }
  }

  #flush = () => {
    if (!this.#pending) return;
    clearTimeout(this.#pending);
    this.#pending = 0;
    this.#services.changed(this.#view.state.doc.toString());
    this.#services.moved(this.#view.state.selection.main.head);
  };

  /**
   * Puts a button in place of some text, until it is clicked or the cursor enters it.
   * @param {number} from
   * @param {number} to
   * @param {string} label
   */
  fold(from, to, label) {
    this.#view.dispatch({ effects: foldAway(from, to, label) });
  }

  /**
   * An edit that came from elsewhere on the page. It is one step of the history.
   * @param {number} from
   * @param {number} to
   * @param {string} insert
   */
  replace(from, to, insert) {
    const annotations = [fromSession.of(true), isolateHistory.of("full")];
    this.#view.dispatch({ changes: { from, to, insert }, annotations });
  }

  /**
   * Marks the line of the current step and those that caused its faults, and scrolls to the first.
   * Findings come in the same call, because each dispatch makes the browser lay out the page.
   * @param {Mark[]} steps
   * @param {Mark[] | undefined} findings Given when they have changed.
   */
  mark(steps, findings) {
    if (this.#pending) return;
    const { doc } = this.#view.state;
    this.#view.dispatch({ effects: [markSteps(doc, steps), ...(findings ? markFindings(doc, findings) : [])] });
    if (steps.length > 0 && !this.#view.hasFocus) this.#scrollTo(steps[0][0]);
  }

  /**
   * @param {number} anchor
   * @param {number} head
   */
  reveal(anchor, head) {
    if (this.#pending) return;
    this.#view.dispatch({ selection: { anchor, head }, annotations: fromSession.of(true) });
    this.#scrollTo(anchor);
  }

  /**
   * Scrolls the editor alone: CodeMirror's own scrolling would move the host page too.
   * @param {number} offset
   */
  #scrollTo(offset) {
    this.#view.requestMeasure({
      read: (view) => {
        const { top, bottom } = view.lineBlockAt(Math.min(offset, view.state.doc.length));
        const { scrollTop, clientHeight } = view.scrollDOM;
        const margin = clientHeight / 8;
        const isInView = top >= scrollTop + margin && bottom <= scrollTop + clientHeight - margin;
        return isInView ? scrollTop : top - clientHeight / 2;
      },
      write: (scrollTop, view) => {
        view.scrollDOM.scrollTop = scrollTop;
      },
    });
  }

  /** @param {number} offset */
  focusAt(offset) {
    this.#view.dispatch({ selection: { anchor: offset } });
    this.#view.focus();
    this.#scrollTo(offset);
  }

  undo() {
    undo(this.#view);
  }

  redo() {
    redo(this.#view);
  }

  destroy() {
    this.#flush();
    removeEventListener("pagehide", this.#flush, true);
    this.#isDestroyed = true;
    this.#view.destroy();
  }
}
