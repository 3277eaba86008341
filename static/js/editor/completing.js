// When the list of completions opens, and which keys take from it.

import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { EditorView, keymap } from "@codemirror/view";

/** @import { Text } from "@codemirror/state" */
/** @import { Services } from "./services.js" */

/** @param {(text: Text, offset: number, isAsked: boolean) => ReturnType<Services["complete"]>} complete */
export function completing(complete) {
  // Enter takes the selected option. A list that opened by itself, before any letter of a word, has none selected.
  let selectsFirst = false;

  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  const source = ({ state, pos, explicit }) => {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    if (!explicit && (before.trim() === "" || !/[\p{L}\p{N}_=|,>[ ]$/u.test(before))) return null;
    const [from, to, options] = complete(state.doc, pos, explicit) ?? [];
    if (from === undefined || !options) return null;
    const typed = state.sliceDoc(from, to).toLowerCase();
    // Enter must start a new line when there is nothing left to complete.
    if (!explicit && options.some((option) => option.apply.toLowerCase() === typed)) return null;
    selectsFirst = explicit || from < pos;
    return { from, to, options: options.map((option, rank) => ({ ...option, boost: Math.max(99 - rank, -99) })) };
  };

  /** @param {EditorView} view */
  const selectFirst = (view) => {
    if (completionStatus(view.state) !== "active" || selectedCompletionIndex(view.state) !== null) return;
    view.dispatch({ effects: setSelectedCompletion(0) });
  };

  /** @param {EditorView} view */
  const acceptFirst = (view) => {
    selectFirst(view);
    return acceptCompletion(view);
  };

  return [
    autocompletion({
      override: [source],
      selectOnOpen: false,
      icons: false,
      // A whole barrier is too long for one line.
      optionClass: ({ type, label }) => `syntax-${type}${type === "key" && label.includes(" ") ? " wraps" : ""}`,
    }),
    EditorView.updateListener.of(({ view }) => selectsFirst && selectFirst(view)),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}
