// The CodeMirror adapter. It is a bundle of its own, imported when someone first edits. Colours, squiggles,
// completion and hover all come from Rust (src/web/editor/), and every offset is in UTF-16 units.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  GutterMarker,
  gutterLineClass,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  ViewPlugin,
  WidgetType,
} from "@codemirror/view";

/**
 * @typedef {[from: number, to: number, className: string]} Mark
 * @typedef {{ label: string, apply: string, detail: string, type: string }} Option
 * @typedef {{ className: string, pieces: [className: string, text: string][], fix?: number }} Paragraph
 * @typedef {object} Services
 * @property {(text: string) => Mark[]} highlight
 * @property {(text: string) => void} changed
 * @property {(offset: number) => void} moved
 * @property {(text: string, offset: number) => [from: number, to: number, Option[]] | undefined} complete
 * @property {(offset: number) => [from: number, to: number, Paragraph[]] | undefined} hover
 * @property {(index: number) => void} applyFix
 */

/** A longer text is checked once typing pauses, so that the checker never holds up a keystroke. */
const LONGEST_CHECKED_AT_ONCE = 100_000;
const PAUSE_MS = 400;
/** Lines before the view that are parsed too, for statements that continue over several. */
const CONTEXT_LINES = 8;
const LONGEST_HIGHLIGHTED = 200_000;

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromSession = Annotation.define();

/**
 * A set of ranges that follows edits until it is replaced.
 * @template {import("@codemirror/state").RangeValue} T
 * @param {import("@codemirror/state").Facet<any, any>} facet
 */
function replaceableRanges(facet) {
  /** @type {import("@codemirror/state").StateEffectType<RangeSet<T>>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => /** @type {RangeSet<T>} */ (RangeSet.empty),
    update: (ranges, change) =>
      change.effects.find((effect) => effect.is(replace))?.value ?? ranges.map(change.changes),
    provide: (self) => facet.from(self),
  });
  return { field, replace };
}

const squiggles = replaceableRanges(EditorView.decorations);
const gutterSigns = replaceableRanges(gutterLineClass);
const stepLines = replaceableRanges(EditorView.decorations);
const folds = replaceableRanges(EditorView.decorations);

const unfoldAtCursor = EditorState.transactionExtender.of(({ startState, newSelection: { main } }) => {
  const { value, from, to } = startState.field(folds.field).iter();
  return value && from < main.head && main.head < to ? { effects: folds.replace.of(Decoration.none) } : null;
});

class Unfolder extends WidgetType {
  /** @param {string} label */
  constructor(label) {
    super();
    this.label = label;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const onclick = () => view.dispatch({ effects: folds.replace.of(Decoration.none) });
    return Object.assign(document.createElement("button"), { className: "unfolder", textContent: this.label, onclick });
  }
}

class LineSign extends GutterMarker {
  /** @param {string} className */
  constructor(className) {
    super();
    this.elementClass = className;
  }
}

/**
 * @param {Mark[]} marks
 * @param {number} offset
 */
function decorate(marks, offset = 0) {
  const ranges = marks.filter(([from, to]) => from < to);
  return Decoration.set(
    ranges.map(([from, to, className]) => Decoration.mark({ class: className }).range(offset + from, offset + to)),
    true,
  );
}

/** @param {Services} services */
function colours(services) {
  /** @param {EditorView} view */
  const paint = ({ state: { doc }, viewport }) => {
    const { from } = doc.line(Math.max(1, doc.lineAt(viewport.from).number - CONTEXT_LINES));
    return decorate(services.highlight(doc.sliceString(from, Math.min(viewport.to, from + LONGEST_HIGHLIGHTED))), from);
  };
  return ViewPlugin.define(
    (view) => ({
      marks: paint(view),
      /** @param {import("@codemirror/view").ViewUpdate} update */
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = paint(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

/**
 * @param {Paragraph[]} paragraphs
 * @param {Services} services
 */
function hoverCard(paragraphs, services) {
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

/** @param {EditorView} view */
function newLineInBlock(view) {
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  const before = line.text.slice(0, from - line.from);
  const insert = `\n${/^\s*/.exec(before)?.[0]}${/\{\s*$/.test(before) ? "  " : ""}`;
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

/** A closing brace at the start of a line goes back to the depth of its block. */
const outdentBrace = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (text !== "}" || !/^\s* {2}$/.test(line.text.slice(0, from - line.from))) return false;
  view.dispatch({ changes: { from: from - 2, to, insert: text }, selection: { anchor: from - 1 }, userEvent: "input" });
  return true;
});

/** Left to the browser, typing over a selection makes styled spans, which a strict content policy reports. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.type" });
    return true;
  },
});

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
        drawSelection(),
        highlightSpecialChars(),
        search({ top: true }),
        placeholder("Declare a texture or buffer, then use it inside an execute block."),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          { key: "Enter", run: newLineInBlock },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        outdentBrace,
        typeOverSelection,
        EditorView.lineWrapping,
        EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
        EditorState.tabSize.of(2),
        EditorView.contentAttributes.of({ "aria-label": "Scenario", tabindex: "0" }),
        colours(services),
        [squiggles.field, gutterSigns.field, stepLines.field, folds.field, unfoldAtCursor],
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
    const hidden = Decoration.replace({ widget: new Unfolder(label) }).range(from, to);
    this.#view.dispatch({ effects: folds.replace.of(Decoration.set(hidden)) });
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

  /** @param {Mark[]} marks */
  showFindings(marks) {
    if (this.#pending) return;
    const { doc } = this.#view.state;
    const signs = marks.map(([from, , className]) => new LineSign(className).range(doc.lineAt(from).from));
    const underlined = decorate(marks.map(([from, to, className]) => [from, to, `squiggle ${className}`]));
    this.#view.dispatch({
      effects: [squiggles.replace.of(underlined), gutterSigns.replace.of(RangeSet.of(signs, true))],
    });
  }

  /**
   * Marks the line of the current step and those that caused its faults, and scrolls to the first.
   * @param {Mark[]} marks
   */
  showStep(marks) {
    if (this.#pending) return;
    const { doc } = this.#view.state;
    const lines = marks.map(([from, , className]) =>
      Decoration.line({ class: className }).range(doc.lineAt(from).from),
    );
    this.#view.dispatch({ effects: stepLines.replace.of(Decoration.set(lines, true)) });
    if (marks.length > 0 && !this.#view.hasFocus) this.#scrollTo(marks[0][0]);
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
