// A message that floats over a lesson, so that nothing under it moves.

import { element } from "./dom.js";

export class Notice {
  #node = element("div", { className: "ct-floating", role: "status", hidden: true });
  #timer;

  constructor(panel) {
    const stack = panel.node.querySelector(".ct-notices") ?? panel.node.appendChild(element("div", { className: "ct-notices" }));
    stack.append(this.#node);
  }

  show(text, ...buttons) {
    clearTimeout(this.#timer);
    // A screen reader would say it again.
    if (buttons.length || this.#node.textContent !== text) this.#node.replaceChildren(element("span", {}, text), ...buttons);
    this.#node.hidden = false;
  }

  flash(text) {
    this.show(text);
    this.#timer = setTimeout(() => this.hide(), 4000);
  }

  hide() {
    this.#node.hidden = true;
    this.#node.replaceChildren();
  }
}
