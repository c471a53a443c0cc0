// Download all that the learner has saved in this browser as one zip file. load.js takes one back.

import { LEARNER } from "./extensions/capture-tutorial/learner.js";
import { inTurn } from "./extensions/capture-tutorial/turns.js";
import { checksum, ownCells, textIn } from "./extensions/capture-tutorial/versions.js";
import { SITE, bytesOf, jsonBytes, learnerIn, savedFiles, siteCopy } from "./store.js";

const key = (name) => `capture-tutorial ${name} ${SITE.pathname}`;
export const zipLibrary = () => import("./jszip.min.js").then(() => self.JSZip);
export const counted = (count) => `${count} ${count === 1 ? "file" : "files"}`;
const sourcesOf = (notebook) => (notebook?.cells ?? []).map((cell) => textIn(cell).trim());

export const learner = {
  get name() { return localStorage.getItem(key("name")) ?? ""; },
  set name(text) { localStorage.setItem(key("name"), text); },
};

// Returns a sentence that says what happened.
export async function download() {
  const files = await inTurn(savedFiles); // after any save that another tab has begun
  if (!files.length) return "Nothing is saved in this browser yet. Open a lesson and run a cell first.";
  const name = learner.name.replace(/[\\/:*?"<>|\p{Cc}]/gu, " ").replace(/^[. ]+|[. ]+$/g, "") || "my-work";
  const zip = new (await zipLibrary())();
  for (const file of files) zip.file(file.path, bytesOf(file), { createFolders: false });
  const record = learnerIn(files);
  if (!record.isTooNew) zip.file(LEARNER, jsonBytes({ ...record, name: learner.name }));
  const href = URL.createObjectURL(await zip.generateAsync({ type: "blob", compression: "DEFLATE" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  localStorage.setItem(key("downloaded"), await fingerprint(files));
  return `${name}.zip holds your ${counted(files.filter(({ path }) => path !== LEARNER).length)}. Look in your downloads.`;
}

// The cells of a notebook that neither a lesson nor the site's own copy has.
export async function ownTexts(path, notebook) {
  const given = new Set(sourcesOf(await (givenCopies[path] ??= siteCopy(path))));
  return sourcesOf({ cells: await ownCells(notebook) }).filter((source) => !given.has(source));
}
const givenCopies = {};

// It changes with the learner's own cells and files, but not when a cell is merely run.
async function fingerprint(files) {
  const parts = await Promise.all(files.filter(({ path }) => path !== LEARNER).map((file) => (file.type === "notebook" ? ownTexts(file.path, file.content) : [bytesOf(file).join()])));
  const text = parts.flat().join("\n");
  return text && String(checksum(text));
}

export async function hasWorkToDownload() {
  const now = await fingerprint(await savedFiles());
  return Boolean(now) && now !== localStorage.getItem(key("downloaded"));
}

// Asks the browser to keep the store, and says what came of that.
export async function keepingInWords() {
  const granted = (await navigator.storage?.persisted?.()) || (await navigator.storage?.persist?.());
  return granted
    ? "This browser has agreed to keep your work until you clear its data."
    : "This browser has not promised to keep your work, and may clear it when it is short of space or after some days away.";
}
