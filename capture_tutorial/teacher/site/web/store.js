// The learner's files, as JupyterLite keeps them in this browser.

import { LEARNER, copyName, parseLearner } from "./extensions/capture-tutorial/learner.js";

export const SITE = new URL(".", import.meta.url);
// JupyterLite names its store after the site's path, so a rebuilt site finds the same one.
export const STORE = `JupyterLite Storage - ${SITE.pathname}`;
export const PROGRESS = "capture-progress.json";

export const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function withFiles(mode, use) {
  const opening = indexedDB.open(STORE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await done(opening);
  try {
    return database.objectStoreNames.contains("files") ? await done(use(database.transaction("files", mode).objectStore("files"))) : [];
  } finally {
    database.close();
  }
}

// An earlier site saved its classroom among the learner's files. One with cells added is their own.
const isTheOldClassroom = ({ path, content }) => path === "classroom.ipynb" && content?.cells?.every(({ id, source }) => id?.startsWith("room-") || !source.length);

export async function savedFiles() {
  const stored = await withFiles("readonly", (files) => files.getAll());
  if (stored.some(isTheOldClassroom)) await withFiles("readwrite", (files) => files.delete("classroom.ipynb"));
  return stored.filter((file) => file.type !== "directory" && !file.path.endsWith("~") && !isTheOldClassroom(file));
}

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

export const jsonIn = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
export const jsonBytes = (value) => new TextEncoder().encode(JSON.stringify(value, null, 1));

export function learnerIn(files) {
  const file = files.find(({ path }) => path === LEARNER);
  return parseLearner(file && new TextDecoder().decode(bytesOf(file)));
}

export function entryFor(path, bytes) {
  const now = new Date().toISOString();
  const about = { name: path.split("/").at(-1), path, writable: true, size: bytes.length, created: now, last_modified: now };
  if (path.endsWith(".ipynb")) return { ...about, type: "notebook", format: "json", mimetype: "application/json", content: jsonIn(bytes) };
  return { ...about, type: "file", format: "base64", content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export async function saveFile(path, bytes) {
  const entry = entryFor(path, bytes), parts = path.split("/");
  await withFiles("readwrite", (files) => {
    for (let depth = 1; depth < parts.length; depth++) {
      const folder = parts.slice(0, depth).join("/");
      files.put({ ...entry, name: parts[depth - 1], path: folder, type: "directory", format: "json", content: null }, folder);
    }
    return files.put(entry, path);
  });
}

// A damaged progress file has no names in it.
export function solvedIn(bytes) {
  try {
    return [...jsonIn(bytes).solved];
  } catch {
    return [];
  }
}

// The notebook as the site gives it out, if it has one of that name.
export async function siteCopy(path) {
  const answer = await fetch(new URL(`files/${encodeURIComponent(path)}`, SITE), { cache: "no-cache" });
  return answer.ok ? answer.json().catch(() => {}) : undefined;
}

export function freeName(path, note, taken) {
  let number = 1;
  while (taken.has(copyName(path, note, number))) number++;
  return copyName(path, note, number);
}
