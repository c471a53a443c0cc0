// The cells further up that could not be loaded. They are pointed out one at a time, until they are mended.

import { element } from "./dom.js";
import { sourceOf } from "./lesson.js";
import { Notice } from "./notice.js";

export class Problems {
  #found = new Map(); // for each cell: what went wrong, its text at that time, and whether the learner has seen it
  #notebook;
  #notice;

  constructor(panel) {
    this.#notebook = panel.content;
    this.#notice = new Notice(panel);
    panel.model.cells.changed.connect(() => setTimeout(() => panel.isDisposed || this.#show()));
  }

  // With no text, the cell is mended.
  note(cell, text) {
    if (text) this.#found.set(cell, { text, source: sourceOf(cell) });
    else this.#found.delete(cell);
    this.#show();
  }

  isWorthAnotherTry(cell) {
    return this.#found.has(cell) && this.#found.get(cell).source !== sourceOf(cell);
  }

  #show() {
    const unseen = this.#notebook.widgets.filter((cell) => this.#found.has(cell) && !this.#found.get(cell).isSeen);
    const [first] = unseen;
    if (!first) return this.#notice.hide();
    const passOver = (cells) => {
      for (const cell of cells) this.#found.get(cell).isSeen = true;
      this.#show();
    };
    const visit = () => {
      this.#notebook.activeCellIndex = this.#notebook.widgets.indexOf(first);
      this.#notebook.scrollToItem(this.#notebook.activeCellIndex, "center");
      passOver([first]);
    };
    this.#notice.show(
      `A cell further up needs a look. ${this.#found.get(first).text}`,
      element("button", { onclick: visit }, "Show me"),
      element("button", { onclick: () => passOver(unseen) }, "Close"),
    );
  }
}
