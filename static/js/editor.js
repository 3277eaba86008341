// The CodeMirror adapter. It is a bundle of its own, imported when someone first edits. Colours, squiggles,
// completion, hover and undo all come from Rust (src/web/editor/), and every offset is in UTF-16 units.
import { search } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, hoverTooltip, lineNumbers, placeholder } from "@codemirror/view";
import { completing } from "./editor/completing.js";
import { hoverCard } from "./editor/hover-card.js";
import { foldAway, markFindings, marking, markSteps } from "./editor/marks.js";
import { Scroller } from "./editor/scroller.js";
import { isKey, typing } from "./editor/typing.js";

/** @import { Mark, Services } from "./editor/services.js" */

/** A longer text is checked once typing pauses, so that the checker never holds up a keystroke. */
const LONGEST_CHECKED_AT_ONCE = 100_000;
const PAUSE_MS = 400;
/** Until then, it goes to the draft this often. */
const KEEP_MS = 300;
/** After these events, the page or the scenario on it may be gone. */
const LEAVING = ["beforeunload", "pagehide", "popstate", "visibilitychange"];

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromSession = Annotation.define();

export class Editor {
  #view;
  #scroller;
  #services;
  /** The timer that will hand the text over, while the session has an older one. */
  #pending = 0;
  /** The timer that will hand the text to the draft before that. */
  #unkept = 0;
  /** Whether keys alone made the changes that the session has yet to get. */
  #isTyping = true;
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
    this.#scroller = new Scroller(this.#view);
    for (const type of LEAVING) addEventListener(type, this.#flush, true);
  }

  /** @param {string} doc */
  #state(doc) {
    const services = this.#services;
    /** @type {import("@codemirror/view").HoverTooltipSource} */
    const hover = (_, offset, side) => {
      const found = this.#pending || this.#isDestroyed ? undefined : services.hover(side < 0 ? offset - 1 : offset);
      return found ? { pos: found[0], end: found[1], create: () => ({ dom: hoverCard(found[2], services) }) } : null;
    };
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        search({ top: true }),
        placeholder(services.say("editor/placeholder")),
        typing(this.#undo),
        EditorView.lineWrapping,
        EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
        EditorState.tabSize.of(2),
        EditorView.contentAttributes.of({ "aria-label": services.say("editor/scenario"), tabindex: "0" }),
        marking(services),
        completing((text, offset, isAsked) =>
          this.#isDestroyed || (this.#pending && !isAsked) ? undefined : services.complete(text.toString(), offset),
        ),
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
      this.#isTyping &&= transactions.every(isKey);
      clearTimeout(this.#pending);
      this.#pending = window.setTimeout(this.#flush, PAUSE_MS);
      if (state.doc.length <= LONGEST_CHECKED_AT_ONCE) this.#flush();
      else this.#unkept ||= window.setTimeout(this.#keep, KEEP_MS);
    } else if (selectionSet && !this.#pending) {
      this.#services.moved(state.selection.main.head);
    }
  }

  #keep = () => {
    if (!this.#unkept) return;
    clearTimeout(this.#unkept);
    this.#unkept = 0;
    this.#services.keep(this.#view.state.doc.toString());
  };

  #flush = () => {
    if (!this.#pending) return;
    clearTimeout(this.#pending);
    clearTimeout(this.#unkept);
    this.#pending = this.#unkept = 0;
    const { doc, selection } = this.#view.state;
    this.#services.changed(doc.toString(), selection.main.head, this.#isTyping);
    this.#isTyping = true;
  };

  /** @param {boolean} isRedo */
  #undo = (isRedo) => {
    this.#flush();
    this.#services.undo(isRedo);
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
   * Edits that came from elsewhere on the page, or from the history.
   * @param {[from: number, to: number, insert: string][]} edits
   */
  replace(edits) {
    const changes = edits.map(([from, to, insert]) => ({ from, to, insert }));
    this.#scroller.keepingCursor(() => this.#view.dispatch({ changes, annotations: fromSession.of(true) }));
  }

  /**
   * Marks the line of the current step and those that caused its faults.
   * Findings come in the same call, because each dispatch makes the browser lay out the page.
   * @param {Mark[]} steps
   * @param {Mark[] | undefined} findings Given when they have changed.
   * @param {boolean} follows Whether to scroll to the step.
   */
  mark(steps, findings, follows) {
    if (this.#pending) return;
    const { doc } = this.#view.state;
    this.#view.dispatch({ effects: [markSteps(doc, steps), ...(findings ? markFindings(doc, findings) : [])] });
    if (follows && steps.length > 0 && !this.#view.hasFocus) this.#scroller.show(steps[0][0], false);
  }

  /**
   * @param {number} anchor
   * @param {number} head
   * @param {boolean} movesPage
   */
  reveal(anchor, head, movesPage) {
    if (this.#pending) return;
    this.#view.dispatch({ selection: { anchor, head }, annotations: fromSession.of(true) });
    this.#scroller.show(anchor, movesPage);
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    this.#keep();
    clearTimeout(this.#pending);
    this.#pending = 0;
    for (const type of LEAVING) removeEventListener(type, this.#flush, true);
    this.#isDestroyed = true;
    this.#scroller.destroy();
    this.#view.destroy();
  }
}
