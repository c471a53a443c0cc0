// What a notebook's cells and the progress file say about a lesson.

export const sourceOf = (cell) => cell.model.sharedModel.getSource();
export const tagsOf = (cell) => cell.model.getMetadata("tags") ?? [];
export const isCode = (cell) => cell.model.type === "code";
export const folderOf = (panel) => panel.context.path.replace(/[^/]*$/, "");

// The cells of every edition have ids such as "n03-09", which outlast editing and renaming.
export function isLesson(panel) {
  return panel.content.widgets.filter((cell) => /^[ln]\d\d-\d\d/.test(cell.model.id)).length > 2;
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

// The exercise that a cell checks, or the puzzles that it shows.
function tasksIn(cell) {
  const calls = isCode(cell) ? [...sourceOf(cell).matchAll(/^(?:check|puzzle)\(([^)]*)\)/gm)] : [];
  return calls.flatMap(([, names]) => names.match(/[\w-]+/g) ?? []);
}

// Go to the cell that was run last if its kernel is still there, or else to the first thing left to do.
export async function scrollToPlace(panel, record, solved) {
  const notebook = panel.content, cells = notebook.widgets;
  const isLeft = (cell) => tasksIn(cell).some((name) => !solved.has(name));
  const isEnd = (cell) => isCode(cell) && /^progress\(/m.test(sourceOf(cell));
  const isBegun = cells.flatMap(tasksIn).some((name) => solved.has(name));
  const lastRun = await record.lastRun();
  let place = cells.findIndex((cell) => cell.model.id === lastRun);
  if (place < 0 && isBegun) place = cells.findIndex((cell) => isLeft(cell) || isEnd(cell));
  await panel.revealed;
  if (place < 0 || notebook.activeCellIndex > 0 || location.hash) return; // the person chose a place

  let top = place; // the text that sets the task should be in view too
  while (!lastRun && top > 0 && !isCode(cells[top - 1]) && !/^#+ /.test(isCode(cells[top]) ? "" : sourceOf(cells[top]))) top--;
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
