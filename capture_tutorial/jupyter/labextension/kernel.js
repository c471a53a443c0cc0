// Which of a notebook's cells its kernel has run, and which widgets it holds.
//
// The cells are noted in the browser's storage, because a kernel outlives a reload of the page.
// The note names the kernel's process, so a note about an earlier process is never believed.

const VERSION = 1;

export class KernelRecord {
  widgets = new Map(); // for the id of each: whether it was made while this page was open
  listeners = []; // called when anything here has changed
  #panel;
  #note = { cells: {} };
  #asking;

  constructor(panel) {
    this.#panel = panel;
    const session = panel.sessionContext;
    session.ready.then(() => this.confirm());
    session.kernelChanged.connect((_, { oldValue }) => (oldValue || this.#asking) && this.#forget());
    session.statusChanged.connect((_, status) => /restarting|dead/.test(status) && this.#forget());
    session.iopubMessage.connect((_, { header, content }) => {
      if (header.msg_type === "comm_open") this.widgets.set(content.comm_id, true);
      if (header.msg_type === "shutdown_reply") this.#forget(); // another page restarted it
    });
  }

  // "ran", or "loaded" if only its definitions were run, or "skipped", or undefined.
  stateOf(cell) {
    return this.#note.cells[cell.model.id];
  }

  set(cell, state) {
    this.#note.cells[cell.model.id] = state;
    localStorage.setItem(this.#key, JSON.stringify(this.#note));
    this.#changed();
  }

  // Call this before trusting `stateOf`. After a restart it finds out which process is there now.
  confirm() {
    return (this.#asking ??= this.#askKernel());
  }

  get #key() {
    return `capture-tutorial cells ${this.#panel.context.path}`;
  }

  #stored() {
    const note = JSON.parse(localStorage.getItem(this.#key));
    return note?.version === VERSION ? note : undefined;
  }

  async #askKernel() {
    const kernel = this.#panel.sessionContext.session?.kernel;
    // Any reply names the process that sent it, and this question is the cheapest to answer.
    const reply = await kernel?.requestIsComplete({ code: "" }).catch(() => {});
    if (!reply) return;
    const process = `${kernel.id} ${reply.header.session}`, stored = this.#stored();
    this.#note = stored?.process === process ? stored : { version: VERSION, process, cells: {} };
    this.#changed();
    // Nothing may wait for this: the site's kernel never answers it.
    kernel.requestCommInfo({ target_name: "jupyter.widget" }).then(({ content }) => {
      for (const id of Object.keys(content.comms ?? {})) this.widgets.set(id, this.widgets.get(id) ?? false);
      this.#changed();
    }, () => {});
  }

  #forget() {
    if (this.#panel.isDisposed) return; // closing a tab leaves its kernel running
    localStorage.removeItem(this.#key);
    [this.#note, this.#asking] = [{ cells: {} }, undefined];
    this.widgets.clear();
    this.#changed();
  }

  #changed() {
    this.listeners.forEach((listener) => listener());
  }
}
