// Runs a lesson's cell, after the cells above it that the kernel has not seen.

import { element } from "./dom.js";
import { isCode, sourceOf, tagsOf } from "./lesson.js";
import { Notice } from "./notice.js";
import { Problems } from "./problems.js";
import { askAboutCells } from "./questions.js";
import { keepKeysWith } from "./woken_keys.js";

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
    this.problems = new Problems(panel);
  }

  // `execute` sends the cell to the kernel. Cells are sent in the order in which they were asked for.
  async run(cell, execute) {
    if (!this.panel.content.widgets.includes(cell)) return execute();
    const stops = this.#stops, isStopped = () => this.#stops > stops || cell.isDisposed;
    const turn = this.#queue.then(async () => {
      await this.#prepare(cell, isStopped).finally(() => cell.isDisposed || (cell.model.executionState = "idle"));
      if (isStopped()) return {};
      const before = this.record.stateOf(cell), reply = execute();
      this.record.set(cell, "ran");
      return { before, reply };
    });
    this.#queue = turn.catch(() => {});
    cell.model.executionState = "running";
    const { before, reply } = await turn, answer = await reply;
    if (/^abort/.test(answer?.content.status)) this.record.set(cell, before); // an earlier cell failed
    if (answer?.content.status === "ok") this.problems.note(cell, undefined);
    return answer;
  }

  // A click on a picture runs code too, so it needs the same trust.
  async wake(cell) {
    const { content } = this.panel;
    keepKeysWith(cell);
    if (!(await this.#mayRun([...this.#missingAbove(cell), cell], "Cancel"))) return;
    content.activeCellIndex = content.widgets.indexOf(cell);
    content.deselectAll();
    await this.commands.execute("notebook:run-cell");
  }

  stop() {
    this.#stops++;
  }

  // The site's Python cannot be interrupted.
  offerStop(reply) {
    const isInBrowser = /Pyodide/.test(this.panel.sessionContext.kernelDisplayName);
    const command = isInBrowser ? "notebook:restart-kernel" : "notebook:interrupt-kernel";
    this.notice.show(
      "This cell goes on printing, and may be in a loop that never ends.",
      element("button", { onclick: () => this.commands.execute(command) }, isInBrowser ? "Restart Python" : "Stop"),
    );
    reply.catch(() => {}).then(() => this.notice.hide());
  }

  async #prepare(cell, isStopped) {
    await this.record.confirm();
    if (!this.wakes() || isStopped() || !sourceOf(cell).trim()) return;
    const cells = this.panel.content.widgets, missing = this.#missingAbove(cell);
    const above = cells.slice(0, cells.indexOf(cell)).filter((each) => isCode(each) && sourceOf(each).trim());
    const isDue = (each) => missing.includes(each) || this.problems.isWorthAnotherTry(each);
    if (!above.some((each) => isDue(each) || this.#isSkipped(each))) return;
    if (!(await this.#mayRun(above.filter(isDue), "Run only this cell"))) return;
    const needs = await this.#needsOf([...above, cell]);
    if (!needs) return;
    const wanted = new Set(needs.get(cell));
    for (const each of wanted) if (this.#isSkipped(each)) needs.get(each).forEach((other) => wanted.add(other));
    const due = above.filter((each) => isDue(each) || (this.#isSkipped(each) && wanted.has(each)));
    if (due.length) await this.#catchUp(due, needs, isStopped);
    if (isStopped() || !needs.get(cell).some((each) => this.#isSkipped(each))) return;
    this.stop();
    this.notice.show(
      "The cell that you chose was not run, because it needs one that you skipped.",
      element("button", { onclick: () => this.wake(cell) }, "Ask me again"),
      element("button", { onclick: () => this.notice.hide() }, "Close"),
    );
    addEventListener("pointerdown", ({ target }) => target.closest(".ct-notices") || this.notice.hide(), { once: true });
  }

  #isSkipped(cell) {
    return this.record.stateOf(cell) === "skipped";
  }

  // For each cell, those whose variables it uses. There is none if the kernel lacks our package, as the cell itself will show.
  async #needsOf(cells) {
    const { needs, interrupted } = await request(this.panel.sessionContext.session?.kernel, "report_needs", cells.map(sourceOf));
    if (interrupted) this.stop();
    return needs && new Map(cells.map((cell, index) => [cell, needs[index].map((other) => cells[other])]));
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

  // A cell that needs a skipped one is skipped too, and is loaded when it is next needed.
  async #catchUp(cells, needs, isStopped) {
    const { kernel } = this.panel.sessionContext.session, sources = cells.map(sourceOf);
    const { lines, interrupted } = await request(kernel, "report_plan", sources);
    if (interrupted) return this.stop();
    const asked = cells.map((cell, index) => ({ cell, line: lines[index], wasSkipped: this.#isSkipped(cell) })).filter(({ line }) => line);
    const refused = asked.length && !(await askAboutCells(this.jupyter, asked)) ? asked.map(({ cell }) => cell) : [];
    const stop = element("button", { onclick: () => this.commands.execute("notebook:interrupt-kernel") }, "Stop");
    for (const [index, cell] of cells.entries()) {
      if (isStopped()) break;
      this.notice.show(`Running the cells above first: ${index + 1} of ${cells.length}`, stop);
      if (refused.includes(cell) || needs.get(cell).some((each) => this.#isSkipped(each))) {
        this.record.set(cell, "skipped");
        continue;
      }
      const problem = await (lines[index] ? this.#runWhole(cell) : this.#load(kernel, cell, sources[index]));
      const failsOnPurpose = tagsOf(cell).includes("raises-exception") && !tagsOf(cell).includes("exercise");
      if (!failsOnPurpose) this.problems.note(cell, problem);
    }
    const ran = cells.filter((cell) => !this.#isSkipped(cell)).length;
    this.notice.flash(isStopped() ? "Stopped. Your cell was not run." : whatWasDone(ran, refused.length));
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
  if (!kernel) return {};
  const running = kernel.requestExecute({ code, store_history: false, allow_stdin: false, stop_on_error: false });
  let report = {};
  running.onIOPub = ({ content }) => void (report = content.data?.[REPORT] ?? report);
  const reply = await running.done.catch(() => {}); // it fails if the kernel is restarted
  return !reply || reply.content.ename === "KeyboardInterrupt" ? { interrupted: true } : report;
}
