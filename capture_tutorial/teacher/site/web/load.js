// Load a zip that "Download my work" gave, beside the work that this browser has. Nothing is lost:
// where both copies of a notebook hold work, the one that was edited later becomes the lesson, and the other is kept.

import { askWhichCopy } from "./choose.js";
import { LEARNER, merged, parseLearner } from "./extensions/capture-tutorial/learner.js";
import { inTurn } from "./extensions/capture-tutorial/turns.js";
import { editedAt } from "./extensions/capture-tutorial/versions.js";
import { PROGRESS, bytesOf, freeName, jsonBytes, jsonIn, learnerIn, saveFile, savedFiles, solvedIn } from "./store.js";
import { counted, learner, ownTexts, zipLibrary } from "./work.js";

// Returns the sentences that say what happened.
export async function load(zipFile) {
  const zip = await (await zipLibrary()).loadAsync(zipFile).catch(() => {});
  if (!zip) return `${zipFile.name} is not a zip file. Choose the one that Download my work gave you.`;
  const entries = Object.values(zip.files).filter(({ dir, name }) => !dir && !/(^|\/)(\.|__MACOSX)/.test(name));
  if (!entries.some(({ name }) => /\.ipynb$|capture-progress/.test(name))) return `${zipFile.name} holds no lessons and no progress.`;
  // Safari unzips a download, and zipping it again puts a folder round the files.
  const [folder] = entries[0].name.match(/^[^/]+\//) ?? [""];
  const wrapping = entries.every(({ name }) => name.startsWith(folder)) ? folder.length : 0;

  const notes = [];
  let loaded = 0;
  for (const entry of entries) {
    const path = entry.name.slice(wrapping);
    try {
      const bytes = await entry.async("uint8array");
      const { isNew, note } = await inTurn(() => loadFile(path, bytes));
      if (isNew) loaded++;
      if (note) notes.push(note);
    } catch (error) {
      notes.push(`${path} could not be loaded (${error.message}).`);
    }
  }
  return [loaded ? `Loaded ${counted(loaded)}.` : "Nothing new was loaded.", ...notes].join(" ");
}

// This and those below return whether any work was new here, and perhaps a note for the learner.
async function loadFile(path, bytes) {
  const here = new Map((await savedFiles()).map((file) => [file.path, file]));
  if (path === LEARNER) return loadPlace(bytes, here);
  if (!here.has(path)) {
    await saveFile(path, bytes);
    return { isNew: true };
  }
  if (path === PROGRESS) return loadProgress(bytes, here);
  return path.endsWith(".ipynb") ? loadNotebook(path, bytes, here) : loadOtherFile(path, bytes, here);
}

async function loadProgress(bytes, here) {
  const before = solvedIn(bytesOf(here.get(PROGRESS)));
  const solved = [...new Set([...before, ...solvedIn(bytes)])].sort();
  if (solved.length === before.length) return {};
  await saveFile(PROGRESS, jsonBytes({ version: 1, solved }));
  return { isNew: true };
}

async function loadPlace(bytes, here) {
  const brought = parseLearner(new TextDecoder().decode(bytes));
  const mine = learnerIn([...here.values()]);
  if (!mine.isTooNew) await saveFile(LEARNER, jsonBytes(merged(mine, brought)));
  const before = learner.name;
  if (typeof brought.name !== "string" || !brought.name || brought.name === before) return {};
  learner.name = brought.name;
  return before ? { note: `Your name here was ${before}. It is now ${brought.name}, as in the zip.` } : {};
}

// The file of this name, and the copies that earlier loads have put beside it.
function copiesOf(path, here) {
  const stem = path.replace(/\.[^./]*$/, "");
  const isCopy = (name) => name.startsWith(`${stem} (loaded`) || name.startsWith(`${stem} (replaced`);
  return [...here.values()].filter((file) => file.path === path || isCopy(file.path));
}

async function loadOtherFile(path, bytes, here) {
  if (copiesOf(path, here).some((file) => bytesOf(file).join() === bytes.join())) return {};
  const name = freeName(path, "loaded", here);
  await saveFile(name, bytes);
  return { isNew: true, note: `${path} is different here, so the one from the zip is beside it, as ${name}.` };
}

async function loadNotebook(path, bytes, here) {
  const describe = async (notebook) => ({ cells: await ownTexts(path, notebook), edited: editedAt(notebook) });
  const brought = await describe(jsonIn(bytes));
  const mine = await describe(here.get(path).content);
  if (!brought.cells.length) return {};
  const holds = (copy, other) => other.cells.every((cell) => copy.cells.includes(cell));
  const copies = await Promise.all(copiesOf(path, here).map(({ content }) => describe(content)));
  const isKnown = copies.some((copy) => holds(copy, brought));
  const areDated = Boolean(mine.edited && brought.edited);
  const isNewer = areDated && brought.edited > mine.edited;
  const isBlank = !mine.cells.length;
  if (isKnown && !isNewer && !isBlank) return {};

  if (isBlank || (holds(brought, mine) && (isNewer || !areDated))) {
    await saveFile(path, bytes);
    return { isNew: true };
  }
  const takesOver = areDated ? isNewer : await askWhichCopy(path, mine.cells, brought.cells);
  const why = areDated ? ", which you edited later" : "";
  const kept = freeName(path, takesOver ? "replaced" : "loaded", here);
  if (!takesOver) {
    await saveFile(kept, bytes);
    return { isNew: true, note: `${path} is still this computer's copy${why}. The one from the zip is kept as ${kept}.` };
  }
  await saveFile(kept, bytesOf(here.get(path)));
  await saveFile(path, bytes);
  return { isNew: true, note: `${path} is now the copy from the zip${why}. The one that was here is kept as ${kept}.` };
}
