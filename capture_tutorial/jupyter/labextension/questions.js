// Asks whether to run the learner's cells that cannot simply be loaded.

import { element } from "./dom.js";
import { sourceOf } from "./lesson.js";

const FIRST_TIME = "Python has been restarted, or has not seen the cells above yet. Those that only define things are loaded for you.";
const AGAIN = "The cell that you chose needs code that you skipped.";
const WHY = "The line shown below does more than define things, so running it again might change a variable or a file, or take a long time.";

// Each of `asked` has a `cell`, the `line` that does more than define things, and whether it `wasSkipped` before.
// Resolves to true if they are to be run.
export async function askAboutCells({ Dialog }, asked) {
  const isOne = asked.length === 1;
  const dialog = new Dialog({
    title: isOne ? "Run this cell of yours first?" : `Run these ${asked.length} cells of yours first?`,
    body: " ",
    buttons: [Dialog.cancelButton({ label: "Skip them" }), Dialog.okButton({ label: "Run them" })],
    defaultButton: 0,
  });
  const words = `${asked.some(({ wasSkipped }) => wasSkipped) ? AGAIN : FIRST_TIME} ${WHY}`;
  const listing = element("div", { className: "ct-cells", tabIndex: 0, role: "group", ariaLabel: "The cells" }, ...asked.map(excerpt));
  dialog.node.querySelector(".jp-Dialog-body").replaceWith(element("div", { className: "jp-Dialog-body ct-question" }, element("p", {}, words), listing));
  const { button } = await dialog.launch();
  return button.accept;
}

// The rest is folded, so that all of the cell can be read before it is run.
function excerpt({ cell, line }) {
  const lines = sourceOf(cell).trimEnd().split("\n");
  const cause = element("pre", {}, element("small", {}, `line ${line}`), lines[line - 1]);
  if (lines.length === 1) return element("div", {}, cause);
  return element("div", {}, cause, element("details", {}, element("summary", {}, "The whole cell"), element("pre", {}, lines.join("\n"))));
}
