// JupyterLite shows Python the learner's files through a service worker, which a browser allows only
// on https and localhost. Elsewhere, as on a classroom's own network, this keeps a copy in step:
// of the files in the top folder, but for notebooks. That covers progress, material.py and records.

import { STORE, bytesOf, done, entryFor } from "../store.js";

const site = new URL("..", import.meta.url);
const wanted = (name) => !/\/|(\.ipynb|~)$/.test(name);
const fresh = (path) => fetch(new URL(path, site), { cache: "no-cache" });

export async function standInForTheDrive(FS) {
  const database = await done(indexedDB.open(STORE));
  database.onversionchange = () => database.close();
  const store = () => database.transaction("files", "readwrite").objectStore("files");
  const changedAt = (name) => +FS.stat(`/drive/${name}`).mtime;
  const ours = new Map(), theirs = new Map(); // when each file had last changed, on either side
  const take = (name, bytes) => {
    FS.writeFile(`/drive/${name}`, bytes);
    ours.set(name, changedAt(name));
  };

  function give() {
    for (const name of FS.readdir("/drive").filter(wanted)) {
      if (!FS.isFile(FS.lstat(`/drive/${name}`).mode) || ours.get(name) === changedAt(name)) continue;
      const entry = entryFor(name, FS.readFile(`/drive/${name}`));
      store().put(entry, name);
      ours.set(name, changedAt(name));
      theirs.set(name, entry.last_modified);
    }
  }

  async function keepInStep() {
    for (const name of (await done(store().getAllKeys())).filter(wanted)) {
      const file = await done(store().get(name));
      if (file?.type !== "file" || theirs.get(name) >= file.last_modified) continue;
      if (FS.analyzePath(`/drive/${name}`).exists && ours.get(name) !== changedAt(name)) continue;
      take(name, bytesOf(file));
      theirs.set(name, file.last_modified);
    }
    give();
    setTimeout(keepInStep, 250);
  }

  FS.mkdirTree("/drive");
  FS.chdir("/drive");
  const { content } = await (await fresh("api/contents/all.json")).json();
  for (const { name } of content.filter((file) => wanted(file.name))) {
    take(name, new Uint8Array(await (await fresh(`files/${encodeURIComponent(name)}`)).arrayBuffer()));
  }
  await keepInStep();
}
