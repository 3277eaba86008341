// Keeps the right line in view. It scrolls the editor alone: CodeMirror's own scrolling would move the host page too.

import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export class Scroller {
  #view;
  #height = 0;
  /** The offset that was last shown. It counts for the cursor while the focus is elsewhere. */
  #shown = 0;
  /** @type {{ offset: number, centres: boolean, movesPage: boolean } | undefined} Until CodeMirror has laid it out. */
  #request;
  // A pane beside the editor grows as problems appear.
  #resizing = new ResizeObserver(() => {
    const offset = this.#view.hasFocus ? this.#view.state.selection.main.head : this.#shown;
    const before = this.#height;
    this.#height = this.#view.scrollDOM.clientHeight;
    if (this.#height < before && this.#overflow(offset, before) === 0) this.#nudge(offset);
  });

  /** @param {EditorView} view */
  constructor(view) {
    this.#view = view;
    this.#resizing.observe(view.scrollDOM);
    const handler = EditorView.scrollHandler.of((_, { head }) => this.#scroll(head));
    view.dispatch({ effects: StateEffect.appendConfig.of(handler) });
  }

  /**
   * Brings a line to the middle, unless it is in view.
   * @param {number} offset
   * @param {boolean} movesPage
   */
  show(offset, movesPage) {
    this.#shown = offset;
    this.#request = { offset, centres: true, movesPage };
    this.#view.dispatch({ effects: EditorView.scrollIntoView(offset, { yMargin: 60 }) });
  }

  /**
   * If the cursor's line was in view before `edit`, it is after it too.
   * @param {() => void} edit
   */
  keepingCursor(edit) {
    const wasInView = this.#overflow(this.#view.state.selection.main.head, this.#height) === 0;
    edit();
    if (wasInView) this.#nudge(this.#view.state.selection.main.head);
  }

  destroy() {
    this.#resizing.disconnect();
  }

  /**
   * Scrolls no further than it takes.
   * @param {number} wanted
   */
  #nudge(wanted) {
    const offset = Math.min(wanted, this.#view.state.doc.length);
    this.#request = { offset, centres: false, movesPage: false };
    this.#view.dispatch({ effects: EditorView.scrollIntoView(offset) });
  }

  /**
   * False to let CodeMirror scroll too, as it must for typing.
   * @param {number} offset
   */
  #scroll(offset) {
    const [request, { scrollDOM }] = [this.#request, this.#view];
    this.#request = undefined;
    if (request?.offset !== offset) return false;
    const overflow = this.#overflow(offset, scrollDOM.clientHeight);
    scrollDOM.scrollTop += overflow + (request.centres ? (Math.sign(overflow) * scrollDOM.clientHeight) / 2 : 0);
    return !request.movesPage;
  }

  /**
   * How far the line at `offset` lies above (negative) or below an editor of this height.
   * @param {number} offset
   * @param {number} height
   */
  #overflow(offset, height) {
    const { state, scrollDOM, documentPadding } = this.#view;
    const line = this.#view.lineBlockAt(Math.min(offset, state.doc.length));
    const above = line.top + documentPadding.top - scrollDOM.scrollTop;
    const below = above + line.height - height;
    // A line that wraps past both edges fills the view.
    if (above < -1 && below < 0) return Math.max(above, below);
    return below > 1 && above > 0 ? Math.min(above, below) : 0;
  }
}
