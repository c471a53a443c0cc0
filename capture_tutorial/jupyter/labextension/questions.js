// Asks whether to run the learner's cells that cannot simply be loaded.

import { element } from "./dom.js";
import { sourceOf } from "./lesson.js";

const MOST_LINES = 4; // that are shown of each cell

// These cells of the learner's do more than define things. Resolves to true if they are to be run.
export async function askAboutCells({ Dialog }, cells) {
  const isOne = cells.length === 1;
  const dialog = new Dialog({
    title: isOne ? "Run this cell of yours first?" : `Run these ${cells.length} cells of yours first?`,
    body: " ",
    buttons: [Dialog.cancelButton({ label: "Skip them" }), Dialog.okButton({ label: "Run them" })],
    defaultButton: 0,
  });
  const words = "Python has been restarted, or has not seen the cells above yet. Those that only define things " +
    "are loaded for you. The code below does more, and running it again might change a file or take a long time. " +
    "If you skip it, you can still run it yourself later.";
  const listing = element("div", { className: "ct-cells", tabIndex: 0, role: "group", ariaLabel: "The cells" }, ...cells.map(excerpt));
  dialog.node.querySelector(".jp-Dialog-body").replaceWith(element("div", { className: "jp-Dialog-body ct-question" }, element("p", {}, words), listing));
  const { button } = await dialog.launch();
  return button.accept;
}

// A long cell is folded, so that all of it can be read before it is run.
function excerpt(cell) {
  const lines = sourceOf(cell).trim().split("\n");
  const start = element("pre", {}, lines.slice(0, MOST_LINES).join("\n"));
  const rest = lines.slice(MOST_LINES);
  if (!rest.length) return element("div", {}, start);
  const summary = element("summary", {}, rest.length === 1 ? "1 more line" : `${rest.length} more lines`);
  return element("div", {}, start, element("details", {}, summary, element("pre", {}, rest.join("\n"))));
}
