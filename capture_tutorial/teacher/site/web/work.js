// Download all that the learner has saved in this browser as one zip file, and load one back.

import { PROGRESS, SITE, bytesOf, freeName, jsonIn, saveFile, savedFiles, siteCopy, solvedIn } from "./store.js";
import { askOtherTabs } from "./tabs.js";

const key = (name) => `capture-tutorial ${name} ${SITE.pathname}`;
const zipLibrary = () => import("./jszip.min.js").then(() => self.JSZip);
const counted = (count) => `${count} ${count === 1 ? "file" : "files"}`;
const sourcesOf = (notebook) => (notebook?.cells ?? []).map(({ source }) => [source].flat().join("").trim());

export const learner = {
  get name() { return localStorage.getItem(key("name")) ?? ""; },
  set name(text) { localStorage.setItem(key("name"), text); },
};

// Returns a sentence that says what happened.
export async function download() {
  await askOtherTabs("save");
  const files = await savedFiles();
  if (!files.length) return "Nothing is saved in this browser yet. Open a lesson and run a cell first.";
  const name = learner.name.replace(/[\\/:*?"<>|\p{Cc}]/gu, " ").replace(/^[. ]+|[. ]+$/g, "") || "my-work";
  const zip = new (await zipLibrary())();
  for (const file of files) zip.file(file.path, bytesOf(file), { createFolders: false });
  const href = URL.createObjectURL(await zip.generateAsync({ type: "blob", compression: "DEFLATE" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  localStorage.setItem(key("downloaded"), await fingerprint(files));
  return `${name}.zip holds your ${counted(files.length)}. Look in your downloads.`;
}

// The cells of a notebook that the site's own copy does not have.
async function ownCells(path, notebook) {
  const given = new Set(sourcesOf(await (givenCopies[path] ??= siteCopy(path))));
  return sourcesOf(notebook).filter((source) => source && !given.has(source));
}
const givenCopies = {};

// It changes with the learner's own cells and files, but not when a cell is merely run.
async function fingerprint(files) {
  const parts = await Promise.all(files.map((file) => (file.type === "notebook" ? ownCells(file.path, file.content) : [bytesOf(file).join()])));
  const text = parts.flat().join("\n");
  return text && String([...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 2 ** 45, 0));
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

// Nothing here is overwritten, unless all that the learner wrote in it is in the loaded copy too.
export async function load(zipFile) {
  const zip = await (await zipLibrary()).loadAsync(zipFile).catch(() => {});
  if (!zip) return `${zipFile.name} is not a zip file. Choose the one that Download my work gave you.`;
  const entries = Object.values(zip.files).filter(({ dir, name }) => !dir && !/(^|\/)(\.|__MACOSX)/.test(name));
  if (!entries.some(({ name }) => /\.ipynb$|capture-progress/.test(name))) return `${zipFile.name} holds no lessons and no progress.`;
  // Safari unzips a download, and zipping it again puts a folder round the files.
  const [folder] = entries[0].name.match(/^[^/]+\//) ?? [""];
  const wrapping = entries.every(({ name }) => name.startsWith(folder)) ? folder.length : 0;

  await askOtherTabs("stop editing");
  const here = new Map((await savedFiles()).map((file) => [file.path, file]));
  const notes = [];
  let loaded = 0;
  for (const entry of entries) {
    const path = entry.name.slice(wrapping);
    try {
      const savedAs = await loadFile(path, await entry.async("uint8array"), here);
      if (savedAs) loaded++;
      if (savedAs && savedAs !== path) notes.push(`${path} has other work of yours here, so the loaded copy is beside it, as ${savedAs}.`);
    } catch (error) {
      notes.push(`${path} could not be loaded (${error.message}).`);
    }
  }
  return [loaded ? `Loaded ${counted(loaded)}.` : "Nothing new was loaded.", ...notes].join(" ");
}

// Returns the name that it was saved under, or nothing if all of it was here already.
async function loadFile(path, bytes, here) {
  const mine = here.get(path);
  let name = path;
  if (mine && path === PROGRESS) {
    const before = solvedIn(bytesOf(mine)), solved = [...new Set([...before, ...solvedIn(bytes)])].sort();
    if (solved.length === before.length) return;
    bytes = new TextEncoder().encode(JSON.stringify({ version: 1, solved }));
  } else if (mine) {
    const workIn = (content) => (mine.type === "notebook" ? ownCells(path, jsonIn(content)) : [content.join()]);
    const isWithin = (some, all) => some.every((each) => all.includes(each));
    const brought = await workIn(bytes), stem = path.replace(/\.[^./]*$/, "");
    for (const [other, file] of here) {
      if ((other === path || other.startsWith(`${stem} (loaded`)) && isWithin(brought, await workIn(bytesOf(file)))) return;
    }
    if (!isWithin(await workIn(bytesOf(mine)), brought)) name = freeName(path, "loaded", here);
  }
  await saveFile(name, bytes);
  return name;
}
