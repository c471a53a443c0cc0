// Makes an open notebook match its file. Jupyter's own reload makes every cell anew, and so loses
// the focus, the cursor and the place on the page.

import { textIn } from "./versions.js";

// Returns the ids of the cells whose text has changed.
export function takeUp(model, file) {
  const shared = model.sharedModel;
  const isSame = (cell, other) => cell.id === other.id && cell.cell_type === other.cell_type;
  const changed = [];
  file.cells.forEach((wanted, index) => {
    const at = shared.cells.findIndex((cell) => isSame(cell, wanted));
    if (at < index) {
      shared.insertCell(index, structuredClone(wanted));
      return;
    }
    if (at > index) shared.deleteCellRange(index, at);
    if (shared.cells[index].getSource() === textIn(wanted)) return;
    replaceText(shared.cells[index], textIn(wanted));
    if (wanted.cell_type === "code") replaceResult(model.cells.get(index), wanted);
    changed.push(wanted.id);
  });
  shared.deleteCellRange(file.cells.length, shared.cells.length);
  for (const key of ["capture_tutorial_edited", "capture_tutorial_edition"]) model.setMetadata(key, file.metadata[key]);
  shared.clearUndoHistory(); // or Undo would take back what was written elsewhere
  return changed;
}

// Only the part that differs, so that the cursor stays where it is.
function replaceText(cell, text) {
  const old = cell.getSource();
  const most = Math.min(old.length, text.length);
  let start = 0;
  let end = 0;
  while (start < most && old[start] === text[start]) start++;
  while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  cell.updateSource(start, old.length - end, text.slice(start, text.length - end));
  if (cell.getSource() !== text) cell.setSource(text); // the cut fell inside an emoji
  cell.clearUndoHistory();
}

function replaceResult(cell, wanted) {
  cell.trusted = Boolean(wanted.metadata.trusted);
  cell.outputs.fromJSON(structuredClone(wanted.outputs));
  cell.executionCount = wanted.execution_count;
}
