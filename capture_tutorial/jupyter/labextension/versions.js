// Compares two versions of a notebook, each given as the JSON of its file.

export const EDITED = "capture_tutorial_edited"; // in the metadata: when its text last changed

// The checksum of every cell of every edition of the lessons. tools/editions.py writes them.
const given = fetch(new URL("given.json", import.meta.url), { cache: "no-cache" })
  .then(async (answer) => new Set(await answer.json()));

export const textIn = (cell) => [cell.source].flat().join("");
export const editedAt = (notebook) => notebook.metadata?.[EDITED] ?? "";

// Outputs do not count. Nor do empty cells, because running the last cell adds one.
export function textOf(notebook) {
  const cells = notebook.cells.filter((cell) => textIn(cell).trim());
  return JSON.stringify(cells.map((cell) => [cell.cell_type, textIn(cell)]));
}

export function checksum(text) {
  return [...text.trim()].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2 ** 45, 0);
}

// The cells that hold something which no lesson gave.
export async function ownCells(notebook) {
  const checksums = await given;
  return notebook.cells.filter((cell) => textIn(cell).trim() && !checksums.has(checksum(textIn(cell))));
}

// Whether `file` has lost something that the learner wrote in `mine`. To have edited it is not to have lost it.
export async function lacksWork(file, mine) {
  const texts = new Set(file.cells.map(textIn));
  const gone = (await ownCells(mine)).filter((cell) => !texts.has(textIn(cell)));
  if (editedAt(file) < editedAt(mine)) return gone.length > 0;
  const edited = await ownCells(file);
  return gone.some(({ id }) => {
    const cell = file.cells.find((each) => each.id === id);
    const isRemoved = !cell || !textIn(cell).trim();
    return isRemoved ? editedAt(file) === editedAt(mine) : !edited.includes(cell);
  });
}
