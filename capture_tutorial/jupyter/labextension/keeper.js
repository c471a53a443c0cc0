// Follows what the learner does in a notebook: it asks for a save, and in a lesson records their place.

import { LEARNER, isKeptCopy, withPlace } from "./learner.js";
import { folderOf, isLesson, placeOf, readLearner, sourceOf } from "./lesson.js";
import { inTurn } from "./turns.js";

const DELAY = 500; // milliseconds. Typing does not put a save off, so nothing waits much longer than this

export class Keeper {
  listeners = []; // called after each save
  #panel;
  #contents;
  #saver;
  #sources;
  #cell; // where the learner has worked since the last save
  #timer;

  // The notebook must be ready.
  constructor(panel, contents, saver) {
    this.#panel = panel;
    this.#contents = contents;
    this.#saver = saver;
    this.#sources = this.#readSources();
    // Wait a moment, by when the saver knows whether the change only came from the file.
    panel.model.contentChanged.connect(() => setTimeout(() => this.#noteEdit()));
    // Puzzles are solved on a board, with no cell being run.
    panel.node.addEventListener("click", ({ target }) => this.#noteBoard(target), true);
    panel.node.addEventListener("keydown", ({ target, key }) => key === "Enter" && this.#noteBoard(target), true);
    // The learner may be on their way to another tab.
    const hurry = () => this.#timer && this.#save();
    addEventListener("blur", hurry);
    panel.disposed.connect(() => removeEventListener("blur", hurry));
    // Or Jupyter would ask whether to save what is about to be saved anyway.
    const close = panel.close.bind(panel);
    panel.close = () => (panel.model.dirty && saver.savesByItself ? this.#save().then(close) : close());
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
    const { content, isDisposed } = this.#panel;
    if (isDisposed) return;
    const before = this.#sources;
    this.#sources = this.#readSources();
    if (!this.#saver.hasEdits) return;
    this.saveSoon();
    if (JSON.stringify(before) === JSON.stringify(this.#sources)) return;
    this.#saver.noteEdit();
    const changed = content.widgets.find((cell) => sourceOf(cell).trim() && !before.includes(sourceOf(cell)));
    this.workedIn(changed ?? content.activeCell);
  }

  async #save() {
    const panel = this.#panel;
    const cell = this.#cell;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#cell = undefined;
    if (panel.isDisposed || !panel.context.contentsModel?.writable) return;
    // The saver reports a failure, and tries again.
    const saving = this.#saver.savesByItself && panel.model.dirty && panel.context.save().catch(() => {});
    if (cell && !cell.isDisposed && isLesson(panel) && !isKeptCopy(panel.context.path)) this.#recordPlace(cell);
    await saving;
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
    inTurn(write).catch((error) => console.warn(`${LEARNER} could not be written.`, error));
  }
}
