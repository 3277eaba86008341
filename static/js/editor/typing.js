// What the keys do.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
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

export const typing = [
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "Enter", run: newLineInBlock },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
  outdentBrace,
  typeOverSelection,
];
