// What is drawn over the text: colours, squiggles, the current step and folds.

import { countColumn, EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, ViewPlugin, WidgetType } from "@codemirror/view";

/** @import { Text } from "@codemirror/state" */
/** @import { Mark, Services } from "./services.js" */

/** Lines before the view that are parsed too, for statements that continue over several. */
const CONTEXT_LINES = 8;
const LONGEST_HIGHLIGHTED = 200_000;
/** In columns: how far the styles hang a line that wraps, and the furthest that leaves room on a phone. */
const USUAL_HANG = 6;
const DEEPEST_HANG = 16;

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

/** The rest of a line that wraps starts to the right of its first word, however deep that is. */
const hangingIndents = EditorView.decorations.of(({ state: { doc, tabSize }, viewport }) => {
  const lines = [];
  for (let line = doc.lineAt(viewport.from); ; line = doc.line(line.number + 1)) {
    const hang = Math.min(countColumn(line.text, tabSize, line.text.search(/\S|$/)) + 2, DEEPEST_HANG);
    if (hang > USUAL_HANG) lines.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(line.from));
    if (line.to >= viewport.to) return Decoration.set(lines);
  }
});

/** The browser shows a selection only where the focus is, but other panes point at text by selecting it. */
const idleSelection = EditorView.decorations.of(({ hasFocus, state: { selection } }) =>
  decorate(hasFocus ? [] : [[selection.main.from, selection.main.to, "idle-selection"]]),
);

/** @param {Services} services */
export function marking(services) {
  return [
    colours(services),
    hangingIndents,
    squiggles.field,
    gutterSigns.field,
    stepLines.field,
    folds.field,
    unfoldAtCursor,
    idleSelection,
  ];
}

/**
 * @param {Text} doc
 * @param {Mark[]} marks
 */
export function markFindings(doc, marks) {
  const signs = marks.map(([from, , className]) => new LineSign(className).range(doc.lineAt(from).from));
  const underlined = decorate(marks.map(([from, to, className]) => [from, to, `squiggle ${className}`]));
  return [squiggles.replace.of(underlined), gutterSigns.replace.of(RangeSet.of(signs, true))];
}

/**
 * @param {Text} doc
 * @param {Mark[]} marks
 */
export function markSteps(doc, marks) {
  const lines = marks.map(([from, , className]) => Decoration.line({ class: className }).range(doc.lineAt(from).from));
  return stepLines.replace.of(Decoration.set(lines, true));
}

/**
 * @param {number} from
 * @param {number} to
 * @param {string} label
 */
export function foldAway(from, to, label) {
  return folds.replace.of(Decoration.set(Decoration.replace({ widget: new Unfolder(label) }).range(from, to)));
}
