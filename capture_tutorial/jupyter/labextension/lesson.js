// What a notebook's cells and the progress file say about a lesson.

import { LEARNER, parseLearner } from "./learner.js";

export const sourceOf = (cell) => cell.model.sharedModel.getSource();
export const tagsOf = (cell) => cell.model.getMetadata("tags") ?? [];
export const isCode = (cell) => cell.model.type === "code";
export const folderOf = (panel) => panel.context.path.replace(/[^/]*$/, "");

// The cells of every edition have ids such as "n03-09", which outlast editing and renaming.
export function isLesson(panel) {
  return panel.content.widgets.filter((cell) => /^[ln]\d\d-\d\d/.test(cell.model.id)).length > 2;
}

// An exercise's cell, and one such as "Your game", cannot be cut or deleted. A copy of one has another id, and can.
export function protectAnswers({ content, model }) {
  const { dirty } = model;
  for (const cell of content.widgets) {
    const isForWork = tagsOf(cell).some((tag) => ["exercise", "own-work"].includes(tag)) || /^# Your /.test(sourceOf(cell));
    if (isForWork && isCode(cell) && /^[ln]\d\d-\d\d/.test(cell.model.id)) cell.model.setMetadata("deletable", false);
  }
  model.dirty = dirty;
}

// The names of what is solved. A missing or damaged file has none; `check` reports the damage.
export async function readSolved(contents, folder) {
  try {
    const file = await contents.get(`${folder}capture-progress.json`, { type: "file", format: "text", content: true });
    return new Set(JSON.parse(file.content).solved);
  } catch {
    return new Set();
  }
}

export async function readLearner(contents, folder) {
  const file = await contents.get(folder + LEARNER, { type: "file", format: "text", content: true }).catch(() => {});
  return parseLearner(file?.content);
}

// What the learner's record keeps about a cell that they have worked in.
export function placeOf(panel, cell) {
  const cells = panel.content.widgets;
  const lesson = Number(cells.map(({ model }) => model.id.match(/^[ln](\d\d)-\d\d/)).find(Boolean)[1]);
  const practice = cells.slice(0, cells.indexOf(cell) + 1).some((each) => !isCode(each) && /^## More practice/m.test(sourceOf(each)));
  return { lesson, cell: cell.model.id, practice };
}

// Calls the listener each time that a notebook comes into view, as when its tab is chosen.
export function whenShown(panel, listener) {
  const observer = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && listener());
  observer.observe(panel.node);
  panel.disposed.connect(() => observer.disconnect());
}

// The exercise that a cell checks, or the puzzles that it shows.
function tasksIn(cell) {
  const calls = isCode(cell) ? [...sourceOf(cell).matchAll(/^(?:check|puzzle)\(([^)]*)\)/gm)] : [];
  return calls.flatMap(([, names]) => names.match(/[\w-]+/g) ?? []);
}

// Go to the cell with this id, where the learner last worked, or else to the first thing left to do.
export async function scrollToPlace(panel, id, solved) {
  const notebook = panel.content, cells = notebook.widgets;
  const isLeft = (cell) => tasksIn(cell).some((name) => !solved.has(name));
  const isEnd = (cell) => isCode(cell) && /^progress\(/m.test(sourceOf(cell));
  const isBegun = cells.flatMap(tasksIn).some((name) => solved.has(name));
  const recorded = cells.findIndex((cell) => cell.model.id === id);
  const place = recorded < 0 && isBegun ? cells.findIndex((cell) => isLeft(cell) || isEnd(cell)) : recorded;
  await panel.revealed;
  await new Promise((resolve) => whenShown(panel, resolve)); // a tab in the background cannot be scrolled
  if (place < 0 || notebook.activeCellIndex > 0 || location.hash) return; // the person chose a place

  let top = place; // the text that sets an exercise should be in view too
  const wantsText = recorded < 0 || tagsOf(cells[place]).includes("exercise");
  const isHeading = (cell) => !isCode(cell) && /^#+ /.test(sourceOf(cell));
  while (wantsText && top > 0 && !isCode(cells[top - 1]) && !isHeading(cells[top])) top--;
  notebook.activeCellIndex = place;
  await notebook.scrollToItem(top, "start");
  holdAtTop(panel, cells[top]);
}

// The cells above grow as their pictures and boards load. Follow the cell until the person takes over.
function holdAtTop({ content }, cell) {
  const observer = new ResizeObserver(() => cell.isAttached && cell.node.scrollIntoView());
  const letGo = () => observer.disconnect();
  observer.observe(content.viewportNode);
  content.activeCellChanged.connect(letGo);
  for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, letGo, { capture: true, once: true });
}
