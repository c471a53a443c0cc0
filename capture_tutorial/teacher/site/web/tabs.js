// Only one tab edits a notebook. The browser's storage says which, and a channel carries requests.

import { SITE } from "./store.js";

const ME = String(Math.random());
const PATIENCE = 400; // milliseconds for another tab to answer. One that is asleep never does
const channel = new BroadcastChannel(`capture-tutorial tabs ${SITE.pathname}`);
const key = (path) => `capture-tutorial editor ${SITE.pathname}${path}`;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// The request is "is it open", "save" or "stop editing", about one notebook or about all.
// Returns whether any tab has it open, once they have all done as they were asked.
export async function askOtherTabs(request, path) {
  let begun = 0, finished = 0;
  const listen = ({ data }) => data.to === ME && (data.finished ? finished++ : begun++);
  channel.addEventListener("message", listen);
  channel.postMessage({ from: ME, request, path });
  await pause(PATIENCE);
  for (let tries = 0; finished < begun && tries < 100; tries++) await pause(50);
  channel.removeEventListener("message", listen);
  return begun > 0;
}

// `showCover` is told whether another tab has the notebook. Returns a function that takes over.
export function editInOneTab({ context }, showCover) {
  const isMine = () => localStorage.getItem(key(context.path)) === ME;
  const claim = () => localStorage.setItem(key(context.path), ME);
  const save = context.save.bind(context);
  context.save = () => (isMine() ? save() : Promise.resolve());

  async function answer({ data: { from, request, path } }) {
    if (!request || !isMine() || (path && path !== context.path)) return;
    channel.postMessage({ to: from });
    if (request !== "is it open" && context.model.dirty) await save();
    if (request === "stop editing") {
      localStorage.removeItem(key(context.path));
      showCover(true);
    }
    channel.postMessage({ to: from, finished: true });
  }
  const noteTheEditor = (event) => event.key === key(context.path) && showCover(!isMine());
  channel.addEventListener("message", answer);
  addEventListener("storage", noteTheEditor);
  context.pathChanged.connect(claim);
  context.disposed.connect(() => {
    channel.removeEventListener("message", answer);
    removeEventListener("storage", noteTheEditor);
  });

  if (!localStorage.getItem(key(context.path)) || isMine()) claim();
  else askOtherTabs("is it open", context.path).then((isOpen) => (isOpen ? showCover(true) : claim()));

  return async () => {
    await askOtherTabs("stop editing", context.path);
    await context.revert();
    claim();
    showCover(false);
  };
}
