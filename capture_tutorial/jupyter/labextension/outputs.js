// Outputs that the present kernel did not make.
//
// A board's output holds a widget and a picture. Jupyter always prefers the widget, and shows
// "model not found" if its kernel has gone. So in any notebook, a widget that is not alive gives
// way to its picture. In a lesson, saved outputs are also labelled: see notebook.css.

import { isCode, isLesson, sourceOf } from "./lesson.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const MAKES_A_BOARD = /(?<![.\w])(Canvas|classroom|clickable|play|puzzle|review|step_through|try_out|where_differ)\(/;

const hasPicture = (data) => Object.keys(data).some((kind) => kind.startsWith("image/"));
const outputsOf = ({ model: { outputs } }) => Array.from({ length: outputs.length }, (_, index) => outputs.get(index));

export class SavedOutputs {
  #hidden = new Set(); // the ids of the widgets that have given way
  #outOfDate = new Set(); // the cells that show progress, but not today's

  constructor(panel, record, wakes, wake) {
    this.panel = panel;
    this.record = record;
    this.wakes = wakes;
    const { rendermime } = panel.content, prefer = rendermime.preferredMimeType.bind(rendermime);
    rendermime.preferredMimeType = (data, safe) => {
      const { [WIDGET]: widget, ...others } = data;
      if (widget) this.#hidden[this.#givesWay(data) ? "add" : "delete"](widget.model_id);
      return prefer(this.#hidden.has(widget?.model_id) ? others : data, safe);
    };
    record.listeners.push(() => this.update());
    panel.context.ready.then(() => {
      this.update();
      panel.model.cells.changed.connect(() => setTimeout(() => this.update())); // once the widgets have followed
    });
    panel.node.addEventListener("click", ({ target }) => {
      const clicked = target.closest("[data-wakes] .jp-OutputArea-output");
      if (clicked) wake(panel.content.widgets.find((cell) => cell.node.contains(clicked)));
    });
  }

  // Another lesson's kernel may have solved more. An output of `progress` says what it counted: see summary.py.
  compareProgress(solved) {
    if (this.panel.isDisposed) return;
    const differs = ({ metadata }) => {
      const counted = metadata.capture_tutorial_solved;
      return counted && (counted.length !== solved.size || !counted.every((name) => solved.has(name)));
    };
    this.#outOfDate = new Set(this.panel.content.widgets.filter((cell) => isCode(cell) && outputsOf(cell).some(differs)));
    this.update();
  }

  #givesWay(data) {
    return !this.record.widgets.has(data[WIDGET].model_id) && (hasPicture(data) || isLesson(this.panel));
  }

  // A bare canvas has no picture, and comes back blank from a reload. Its cell may hold one for it.
  #stillFor(cell) {
    const isBlank = outputsOf(cell).some(({ data }) => data[WIDGET] && !this.record.widgets.get(data[WIDGET].model_id));
    return isBlank && cell.model.getMetadata("still")?.["image/png"]?.match(/^[\w+/=]+$/)?.[0];
  }

  update() {
    if (this.panel.isDisposed) return;
    const inLesson = isLesson(this.panel), wakes = this.wakes();
    for (const cell of this.panel.content.widgets.filter(isCode)) {
      outputsOf(cell).forEach((output, index) => {
        const { data } = output;
        if (!data[WIDGET] || this.#givesWay(data) === this.#hidden.has(data[WIDGET].model_id)) return;
        cell.outputArea.onModelChanged(cell.model.outputs, { type: "set", newIndex: index, newValues: [output] });
      });
      const still = this.#stillFor(cell);
      cell.node.style.setProperty("--ct-still", still ? `url("data:image/png;base64,${still}")` : "");
      const isDead = outputsOf(cell).some(({ data }) => this.#hidden.has(data[WIDGET]?.model_id));
      const isOld = this.record.stateOf(cell) !== "ran" || this.#outOfDate.has(cell);
      const kind = inLesson && (still || isDead || isOld) && kindOf(cell);
      if (kind) cell.node.dataset.saved = kind;
      else delete cell.node.dataset.saved;
      cell.node.toggleAttribute("data-wakes", wakes && (kind === "board" || kind === "progress"));
    }
  }
}

function kindOf(cell) {
  const outputs = outputsOf(cell).map(({ data }) => data), source = sourceOf(cell);
  if (outputs.some((data) => data[WIDGET] || (hasPicture(data) && MAKES_A_BOARD.test(source)))) return "board";
  return outputs.length && /^progress\(/m.test(source) ? "progress" : "output";
}
