// Keeps an open notebook and its file in step, so that nothing which the learner wrote is lost.
//
// Every save of the notebook comes here, Jupyter's own too. None opens a dialog. If the file and the
// tab differ in ways that both matter, one becomes the notebook, and the other is kept beside it.

import { copyName } from "./learner.js";
import { takeUp } from "./take_up.js";
import { inTurn } from "./turns.js";
import { EDITED, lacksWork, textOf } from "./versions.js";

const LOOK_EVERY = 1000; // milliseconds
const TYPING = 5000; // milliseconds after an edit, in which the text is not changed under the learner's hands
const NOTEBOOK = { type: "notebook", format: "json" };
const BYTES = { type: "file", format: "base64" };

const stampOf = ({ last_modified, size }) => `${last_modified} ${size}`;

export class Saver {
  #context;
  #contents;
  #documents;
  #listeners = new Set();
  #text; // of the file, when this tab last read or wrote it
  #stamp; // its time and size when this tab last read it, if the tab has not written it since
  #editedAt = -Infinity;
  #isDue = false; // a save was asked for, and has not been made yet
  #isLooking = false;
  #tabs = new BroadcastChannel("capture-tutorial saved");

  // The context must be ready.
  constructor(context, contents, documents) {
    this.#context = context;
    this.#contents = contents;
    this.#documents = documents;
    this.#text = this.#textHere();
    if (context.model.collaborative) return; // the server keeps such a notebook's tabs and file in step

    const revert = context.revert.bind(context);
    context.revert = () => inTurn(async () => {
      await revert();
      this.#text = this.#textHere();
    });
    context.save = () => {
      this.#isDue = true;
      return this.#bringInStep();
    };

    const look = () => this.look();
    const timer = setInterval(() => (!document.hidden || this.#isDue) && look(), LOOK_EVERY);
    this.#tabs.onmessage = ({ data }) => data === context.path && look();
    addEventListener("focus", look);
    context.disposed.connect(() => {
      clearInterval(timer);
      this.#tabs.close();
      removeEventListener("focus", look);
    });
  }

  get hasEdits() {
    return this.#textHere() !== this.#text;
  }

  get savesByItself() {
    const { contentsModel, model } = this.#context;
    return this.#documents.autosave && contentsModel?.writable && !model.collaborative;
  }

  // While the panel is open, each listener hears what it has a method for: `failed(error)`, `reached()`,
  // `kept(path)`, and `tookUp(ids)` with the cells that changed.
  tell(panel, ...listeners) {
    for (const listener of listeners) {
      this.#listeners.add(listener);
      panel.disposed.connect(() => this.#listeners.delete(listener));
    }
  }

  noteEdit() {
    this.#editedAt = performance.now();
  }

  // Takes up a newer file, and makes a save that is overdue.
  async look() {
    if (this.#isLooking || this.#context.model.collaborative) return;
    this.#isLooking = true;
    const stamp = await this.#contents.get(this.#context.path, { content: false }).then(stampOf, () => {});
    if (stamp && stamp === this.#stamp && !this.#isDue) this.#emit("reached");
    else await this.#bringInStep().catch(() => {});
    this.#isLooking = false;
  }

  #emit(event, value) {
    for (const listener of this.#listeners) listener[event]?.(value);
  }

  #textHere() {
    return textOf(this.#context.model.sharedModel);
  }

  #bringInStep() {
    return inTurn(async () => {
      if (this.#context.isDisposed) return;
      try {
        await this.#meetTheFile();
        if (this.#isDue) await this.#write();
        this.#emit("reached");
      } catch (error) {
        if (!this.#context.isDisposed) this.#emit("failed", error);
        throw error;
      }
    });
  }

  // After this, a write would replace nothing that is not kept.
  async #meetTheFile() {
    const { path } = this.#context;
    try {
      const stamp = stampOf(await this.#contents.get(path, { content: false }));
      if (stamp === this.#stamp) return;
      await this.#reconcile(await this.#contents.get(path, { ...NOTEBOOK, content: true }), stamp);
    } catch (error) {
      const status = error.response?.status;
      const isDamaged = status === 400;
      if (!isDamaged && status !== 404) throw error;
      if (isDamaged && this.#isDue) await this.#keep(BYTES, (await this.#contents.get(path, { ...BYTES, content: true })).content);
      return;
    }
    if (this.#isDue) await this.#meetTheFile(); // it may have changed again while it was being read
  }

  async #reconcile(file, stamp) {
    const { model } = this.#context;
    const mine = model.toJSON();
    const isNews = ![this.#text, textOf(mine)].includes(textOf(file.content));
    if (isNews && this.hasEdits) {
      if (!this.savesByItself && !this.#isDue) return; // the learner will say when
      this.#isDue = true;
    }
    const isInUse = this.hasEdits && (!this.savesByItself || performance.now() - this.#editedAt < TYPING);
    if (isNews && isInUse) {
      await this.#keep(NOTEBOOK, file.content);
    } else if (isNews) {
      if (this.hasEdits || (await lacksWork(file.content, mine))) await this.#keep(NOTEBOOK, mine);
      if (this.#textHere() !== textOf(mine)) return this.#reconcile(file, stamp); // typing has begun meanwhile
      this.#emit("tookUp", takeUp(model, file.content));
      this.#isDue = false;
      model.dirty = false;
    }
    this.#text = textOf(file.content);
    this.#stamp = stamp;
  }

  // Under the first free name, unless the last copy holds the same text: another tab may have kept it.
  async #keep(kind, content) {
    const { path } = this.#context;
    const folder = await this.#contents.get(path.replace(/\/?[^/]*$/, ""), { content: true });
    const taken = new Set(folder.content.map((file) => file.path));
    let number = 1;
    while (taken.has(copyName(path, "replaced", number))) number++;
    const last = copyName(path, "replaced", number - 1);
    const before = number > 1 && kind === NOTEBOOK && (await this.#contents.get(last, { ...kind, content: true }).catch(() => {}));
    if (before && textOf(before.content) === textOf(content)) return this.#emit("kept", last);
    const copy = copyName(path, "replaced", number);
    await this.#contents.save(copy, { ...kind, content });
    this.#emit("kept", copy);
  }

  async #write() {
    const { model, path, saveState } = this.#context;
    saveState.emit("started");
    if (this.hasEdits) model.setMetadata(EDITED, new Date().toISOString());
    const content = model.toJSON();
    let hasChanged = false;
    const noteChange = () => (hasChanged = true);
    model.contentChanged.connect(noteChange);
    try {
      await this.#contents.save(path, { ...NOTEBOOK, content });
    } finally {
      model.contentChanged.disconnect(noteChange);
    }
    this.#text = textOf(content);
    // The stamp in the server's reply is taken after the write, and may be that of another program's edit.
    this.#stamp = undefined;
    this.#isDue = hasChanged && this.savesByItself;
    if (this.#context.isDisposed) return;
    if (!hasChanged) model.dirty = false;
    saveState.emit("completed");
    this.#tabs.postMessage(path);
  }
}
