// Runs a lesson's cell, after the cells above it that the kernel has not seen.

import { element } from "./dom.js";
import { isCode, sourceOf, tagsOf } from "./lesson.js";
import { Notice } from "./notice.js";
import { askAboutCells } from "./questions.js";

const REPORT = "application/vnd.capture-tutorial.catch-up+json"; // see jupyter/catch_up.py

export class Runner {
  #queue = Promise.resolve();
  #stops = 0; // how often Stop has been pressed
  #approved = false; // the person has agreed to run this notebook, though it is not trusted

  // `runWhole` has Jupyter run a cell at once.
  constructor(panel, record, wakes, { commands, jupyter, runWhole }) {
    this.panel = panel;
    this.record = record;
    this.wakes = wakes;
    this.commands = commands;
    this.jupyter = jupyter;
    this.runWhole = runWhole;
    this.notice = new Notice(panel);
  }

  // `execute` sends the cell to the kernel. Cells are sent in the order in which they were asked for.
  async run(cell, execute) {
    if (!this.panel.content.widgets.includes(cell)) return execute();
    const stops = this.#stops, isStopped = () => this.#stops > stops || cell.isDisposed;
    const turn = this.#queue.then(async () => {
      await this.#prepare(cell, isStopped);
      if (!cell.isDisposed) cell.model.executionState = "idle";
      if (isStopped()) return {};
      const before = this.record.stateOf(cell), reply = execute();
      this.record.set(cell, "ran");
      return { before, reply };
    });
    this.#queue = turn.catch(() => {});
    cell.model.executionState = "running";
    const { before, reply } = await turn, answer = await reply;
    if (/^abort/.test(answer?.content.status)) this.record.set(cell, before); // an earlier cell failed
    return answer;
  }

  // A click on a picture runs code too, so it needs the same trust.
  async wake(cell) {
    const { content } = this.panel;
    if (!(await this.#mayRun([...this.#missingAbove(cell), cell], "Cancel"))) return;
    content.activeCellIndex = content.widgets.indexOf(cell);
    content.deselectAll();
    await this.commands.execute("notebook:run-cell");
  }

  stop() {
    this.#stops++;
  }

  async #prepare(cell, isStopped) {
    await this.record.confirm();
    const missing = this.wakes() && !isStopped() ? this.#missingAbove(cell) : [];
    if (missing.length && (await this.#mayRun(missing, "Run only this cell"))) await this.#catchUp(missing, isStopped);
  }

  // Only cells below the last one that was run. Going further back could undo what that one did.
  #missingAbove(cell) {
    const cells = this.panel.content.widgets;
    const first = cells.findLastIndex((each) => this.record.stateOf(each)) + 1;
    return cells.slice(first, cells.indexOf(cell)).filter((each) => isCode(each) && sourceOf(each).trim());
  }

  async #mayRun(cells, refusal) {
    if (this.#approved || cells.every((cell) => cell.model.trusted)) return true;
    const { showDialog, Dialog } = this.jupyter;
    const { button, isChecked } = await showDialog({
      title: "Run this notebook's code?",
      body: "This cell needs the cells above it. Jupyter does not know who wrote them, " +
        "and code can do anything that you can. Go on if this is your own work, or you have read it.",
      checkbox: { label: "This is my own work: do not ask again" },
      buttons: [Dialog.cancelButton({ label: refusal }), Dialog.okButton({ label: "Run them" })],
      defaultButton: 0,
    });
    // Jupyter signs a notebook that is saved with every cell trusted.
    if (button.accept && isChecked) for (const cell of this.panel.content.widgets) cell.model.trusted = true;
    return (this.#approved = button.accept);
  }

  async #catchUp(cells, isStopped) {
    const { kernel } = this.panel.sessionContext.session, sources = cells.map(sourceOf), problems = [];
    const { loadable, interrupted } = await request(kernel, "report_plan", sources);
    if (interrupted) return this.stop();
    if (!loadable) return; // the kernel lacks our package, and the cell itself will show that
    const others = cells.filter((_, index) => !loadable[index]);
    const skipped = others.length && !(await askAboutCells(this.jupyter, others)) ? others : [];
    const stop = element("button", { onclick: () => this.commands.execute("notebook:interrupt-kernel") }, "Stop");
    for (const [index, cell] of cells.entries()) {
      if (isStopped()) break;
      this.notice.show(`Running the cells above first: ${index + 1} of ${cells.length}`, stop);
      let problem;
      if (skipped.includes(cell)) this.record.set(cell, "skipped");
      else if (loadable[index]) problem = await this.#load(kernel, cell, sources[index]);
      else problem = await this.#runWhole(cell);
      const failsOnPurpose = tagsOf(cell).includes("raises-exception") && !tagsOf(cell).includes("exercise");
      if (problem && !failsOnPurpose) problems.push({ cell, text: problem });
    }
    if (isStopped()) this.notice.flash("Stopped. Your cell was not run.");
    else if (problems.length) this.notice.showProblems(problems);
    else this.notice.flash(whatWasDone(cells.length - skipped.length, skipped.length));
  }

  // This and the next return what went wrong, if anything did.
  async #load(kernel, cell, source) {
    const { problems, interrupted } = await request(kernel, "report_load", source);
    if (interrupted) return this.stop();
    this.record.set(cell, "loaded");
    return problems?.[0];
  }

  async #runWhole(cell) {
    const reply = await this.runWhole(cell).catch(() => {}); // it fails if the kernel is restarted
    if (!reply || reply.content.ename === "KeyboardInterrupt") return this.stop();
    this.record.set(cell, "ran");
    return reply.content.status === "error" ? `${reply.content.ename}: ${reply.content.evalue}` : undefined;
  }
}

function whatWasDone(ran, skipped) {
  if (skipped) return `Skipped ${skipped} of your cells${ran ? ", and ran the other cells above first" : ""}.`;
  return ran > 1 ? `Ran the ${ran} cells above first.` : "Ran the cell above first.";
}

// Calls a function of catch_up.py, and gives its report. That is empty if the kernel lacks our package.
async function request(kernel, name, argument) {
  const code = `__import__("importlib").import_module("capture_tutorial.jupyter.catch_up").${name}(${JSON.stringify(JSON.stringify(argument))})`;
  const running = kernel.requestExecute({ code, store_history: false, allow_stdin: false, stop_on_error: false });
  let report = {};
  running.onIOPub = ({ content }) => void (report = content.data?.[REPORT] ?? report);
  const reply = await running.done.catch(() => {}); // it fails if the kernel is restarted
  return !reply || reply.content.ename === "KeyboardInterrupt" ? { interrupted: true } : report;
}
