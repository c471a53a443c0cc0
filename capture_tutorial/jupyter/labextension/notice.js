// A message that floats over a lesson, so that nothing under it moves.

import { element } from "./dom.js";

export class Notice {
  #node = element("div", { className: "ct-floating", role: "status", hidden: true });
  #timer;

  constructor(panel) {
    this.notebook = panel.content;
    panel.node.append(this.#node);
  }

  show(text, ...buttons) {
    clearTimeout(this.#timer);
    this.#node.replaceChildren(element("span", {}, text), ...buttons);
    this.#node.hidden = false;
  }

  flash(text) {
    this.show(text);
    this.#timer = setTimeout(() => this.hide(), 4000);
  }

  hide() {
    this.#node.hidden = true;
  }

  // One at a time: "Show me" goes to the cell, and the next problem takes its place.
  showProblems([first, ...others]) {
    if (!first) return this.hide();
    const visit = () => {
      this.notebook.activeCellIndex = this.notebook.widgets.indexOf(first.cell);
      this.notebook.scrollToItem(this.notebook.activeCellIndex, "center");
      this.showProblems(others);
    };
    this.show(
      `A cell further up needs a look. ${first.text}`,
      element("button", { onclick: visit }, "Show me"),
      element("button", { onclick: () => this.hide() }, "Close"),
    );
  }
}
