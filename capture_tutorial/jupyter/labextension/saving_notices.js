// What the learner is told about saving: that it has failed, or where another version is kept.

import { element } from "./dom.js";
import { Notice } from "./notice.js";

const AWAY = "The page cannot reach its server, so nothing is being saved. Keep this tab open: what you type here " +
  "is saved when the server is back. If you stopped the server, start it again.";

export class SavingNotices {
  #panel;
  #documents;
  #trouble;
  #copies;

  constructor(panel, documents) {
    this.#panel = panel;
    this.#documents = documents;
    this.#trouble = new Notice(panel);
    this.#copies = new Notice(panel);
    const follow = ({ key }) => key === this.#key && this.#showCopies();
    addEventListener("storage", follow);
    panel.disposed.connect(() => removeEventListener("storage", follow));
    this.#showCopies();
  }

  failed(error) {
    const isAway = error instanceof TypeError || [403, 424, 502, 503].includes(error.response?.status);
    this.#trouble.show(isAway ? AWAY : `This notebook could not be saved (${error.message}). Keep this tab open, and it will be tried again.`);
  }

  reached() {
    this.#trouble.hide();
  }

  // The list is in the browser's storage until it is closed, because this tab may never be looked at again.
  kept(path) {
    localStorage.setItem(this.#key, JSON.stringify([...new Set([...this.#unread(), path])]));
    this.#showCopies();
  }

  get #key() {
    return `capture-tutorial kept 1 ${this.#documents.services.serverSettings.baseUrl} ${this.#panel.context.path}`;
  }

  #unread() {
    return JSON.parse(localStorage.getItem(this.#key)) ?? [];
  }

  #showCopies() {
    const paths = this.#unread();
    if (!paths.length) return this.#copies.hide();
    const nameOf = (path) => path.split("/").at(-1);
    const close = () => {
      localStorage.removeItem(this.#key);
      this.#showCopies();
    };
    this.#copies.show(
      `This notebook was changed in two places, and nothing is lost. What you see is ${nameOf(this.#panel.context.path)}. ` +
        `What it replaced is kept as ${paths.map(nameOf).join(" and ")}.`,
      element("button", { onclick: () => paths.forEach((path) => this.#documents.openOrReveal(path)) }, "Open"),
      element("button", { onclick: close }, "Close"),
    );
  }
}
