// Keeps the right line in view. It scrolls the editor alone: CodeMirror's own scrolling would move the host page too.

import { EditorView } from "@codemirror/view";

export class Scroller {
  #view;
  #height = 0;
  /** The offset that was last shown. It counts for the cursor while the focus is elsewhere. */
  #shown = 0;
  // A pane beside the editor grows as problems appear.
  #resizing = new ResizeObserver(() => {
    const offset = this.#view.hasFocus ? this.#view.state.selection.main.head : this.#shown;
    if (this.#overflow(offset, this.#height) === 0) this.#nudge(offset);
    this.#height = this.#view.scrollDOM.clientHeight;
  });

  /** @param {EditorView} view */
  constructor(view) {
    this.#view = view;
    this.#resizing.observe(view.scrollDOM);
  }

  /**
   * Brings a line to the middle, unless it is in view.
   * @param {number} offset
   * @param {boolean} movesPage
   */
  show(offset, movesPage) {
    this.#shown = offset;
    this.#view.requestMeasure({
      key: this,
      read: ({ scrollDOM: { clientHeight } }) => {
        const overflow = this.#overflow(offset, clientHeight);
        return overflow + (Math.sign(overflow) * clientHeight) / 2;
      },
      write: (distance, view) => {
        view.scrollDOM.scrollTop += distance;
        if (movesPage)
          queueMicrotask(() => view.dispatch({ effects: EditorView.scrollIntoView(offset, { yMargin: 60 }) }));
      },
    });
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

  /** @param {number} offset */
  #nudge(offset) {
    this.#view.requestMeasure({
      key: this,
      read: ({ scrollDOM }) => this.#overflow(offset, scrollDOM.clientHeight),
      write: (distance, view) => {
        view.scrollDOM.scrollTop += distance;
      },
    });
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
