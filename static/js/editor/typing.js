// What the keys do.

import { defaultKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorView, keymap } from "@codemirror/view";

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
    userEvent: "input.type",
  });
  return true;
}

/** A closing brace at the start of a line goes back to the depth of its block. */
const outdentBrace = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (text !== "}" || !/^\s* {2}$/.test(line.text.slice(0, from - line.from))) return false;
  view.dispatch({
    changes: { from: from - 2, to, insert: text },
    selection: { anchor: from - 1 },
    userEvent: "input.type",
  });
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

/**
 * Whether a change is a key at the cursor, as opposed to a paste, a command or the loss of a selection.
 * @param {import("@codemirror/state").Transaction} change
 */
export function isKey(change) {
  const kinds = ["input.type", "input.complete", "delete.backward", "delete.forward"];
  return change.startState.selection.main.empty && kinds.some((kind) => change.isUserEvent(kind));
}

/** @param {(isRedo: boolean) => void} undo */
export function typing(undo) {
  /** @param {boolean} isRedo */
  const step = (isRedo) => () => {
    undo(isRedo);
    return true;
  };
  const undoFromBrowserMenu = EditorView.domEventHandlers({
    beforeinput: ({ inputType }) => inputType.startsWith("history") && step(inputType === "historyRedo")(),
  });
  return [
    keymap.of([
      { key: "Enter", run: newLineInBlock },
      { key: "Mod-z", run: step(false), shift: step(true) },
      { key: "Mod-y", mac: "Mod-Shift-z", run: step(true) },
      ...defaultKeymap,
      ...searchKeymap,
    ]),
    undoFromBrowserMenu,
    outdentBrace,
    typeOverSelection,
  ];
}
