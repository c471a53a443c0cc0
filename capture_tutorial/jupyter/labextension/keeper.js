// Keeps what the learner does in a lesson: it saves the notebook, and records their place.

import { LEARNER, withPlace } from "./learner.js";
import { folderOf, isLesson, placeOf, readLearner, sourceOf } from "./lesson.js";

const EDITED = "capture_tutorial_edited"; // in a notebook's metadata. The site compares two copies by it
const DELAY = 500; // milliseconds. Typing does not put a save off, so nothing waits much longer than this

let writing = Promise.resolve(); // all of a page's notebooks write one record, so they take turns

export class Keeper {
  listeners = []; // called after each save
  #panel;
  #contents;
  #documents;
  #sources;
  #cell; // where the learner has worked since the last save
  #timer;

  constructor(panel, contents, documents) {
    this.#panel = panel;
    this.#contents = contents;
    this.#documents = documents;
    panel.context.ready.then(() => {
      this.#sources = this.#readSources();
      // Wait a moment, by when Jupyter has said whether the change was only a reload from the file.
      panel.model.contentChanged.connect(() => setTimeout(() => this.#noteEdit()));
    });
    // Puzzles are solved on a board, with no cell being run.
    panel.node.addEventListener("click", ({ target }) => this.#noteBoard(target), true);
    panel.node.addEventListener("keydown", ({ target, key }) => key === "Enter" && this.#noteBoard(target), true);
  }

  workedIn(cell) {
    if (this.#panel.content.widgets.includes(cell)) this.#cell = cell;
    this.saveSoon();
  }

  // A reload shows what was saved. So a new board has to be saved too, for its game to outlast one.
  saveSoon() {
    if (!this.#timer) this.#timer = setTimeout(() => this.#save(), DELAY);
  }

  #noteBoard(target) {
    const cell = target.closest(".ct-panel") && this.#panel.content.widgets.find(({ node }) => node.contains(target));
    if (cell) this.workedIn(cell);
  }

  // Empty cells are left out, because running the last cell adds one.
  #readSources() {
    return this.#panel.content.widgets.map(sourceOf).filter((source) => source.trim());
  }

  #noteEdit() {
    const { content, model, isDisposed } = this.#panel;
    if (isDisposed || !isLesson(this.#panel)) return;
    const before = this.#sources;
    this.#sources = this.#readSources();
    if (!model.dirty || JSON.stringify(before) === JSON.stringify(this.#sources)) return;
    model.setMetadata(EDITED, new Date().toISOString());
    const changed = content.widgets.find((cell) => sourceOf(cell).trim() && !before.includes(sourceOf(cell)));
    this.workedIn(changed ?? content.activeCell);
  }

  async #save() {
    const panel = this.#panel;
    const cell = this.#cell;
    this.#timer = undefined;
    this.#cell = undefined;
    if (panel.isDisposed || !isLesson(panel) || !panel.context.contentsModel?.writable) return;
    if (cell && !cell.isDisposed) this.#recordPlace(cell);
    // Jupyter reports a failure to save by itself.
    if (this.#documents.autosave) await panel.context.save().catch(() => {});
    this.listeners.forEach((listener) => listener());
  }

  #recordPlace(cell) {
    const folder = folderOf(this.#panel);
    const notebook = this.#panel.context.path.slice(folder.length);
    const place = { ...placeOf(this.#panel, cell), at: new Date().toISOString() };
    const write = async () => {
      const record = await readLearner(this.#contents, folder);
      if (record.isTooNew) return;
      const content = `${JSON.stringify(withPlace(record, notebook, place), null, 1)}\n`;
      await this.#contents.save(folder + LEARNER, { type: "file", format: "text", content });
    };
    writing = writing.then(write).catch((error) => console.warn(`${LEARNER} could not be written.`, error));
  }
}
