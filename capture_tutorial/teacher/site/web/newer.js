// A saved lesson hides the site's copy. Offer a newer one, with the learner's answers carried over.

import { element } from "./extensions/capture-tutorial/dom.js";
import { inTurn } from "./extensions/capture-tutorial/turns.js";
import { say, sayUntilClosed } from "./messages.js";
import { freeName, savedFiles, siteCopy } from "./store.js";

const EDITION = "capture_tutorial_edition"; // in a lesson's metadata: see contents.py

export async function offerNewerLesson(panel, contents) {
  const { context, sessionContext } = panel, { path } = context, newer = await siteCopy(path);
  const edition = newer?.metadata?.[EDITION];
  if (!edition || edition === context.model.getMetadata(EDITION)) return;

  async function update() {
    say(path, "Carrying your answers over, as soon as Python has started.");
    await Promise.all([sessionContext.ready, context.save()]);
    const old = context.model.toJSON(), carried = await carry(sessionContext.session.kernel, path, old, newer);
    const backup = freeName(path, "old", new Set((await savedFiles()).map((file) => file.path)));
    await contents.save(backup, { type: "notebook", format: "json", content: old });
    await context.save();
    await inTurn(() => contents.save(path, { type: "notebook", format: "json", content: carried.notebook }));
    await context.save(); // which takes the new file up, and keeps anything that was typed meanwhile
    await sessionContext.restartKernel(); // it holds the old lesson's variables
    sayUntilClosed(path, `The lesson is ${carried.report}. Your copy from before is ${backup}.`);
  }
  const onclick = () => update().catch((error) => sayUntilClosed(path, `The lesson was left as it is: ${error.message}.`));
  const hide = sayUntilClosed(path, `There is a newer ${path}.`, element("button", { onclick }, "Update it, and keep my answers"));
  panel.disposed.connect(hide);
}

async function carry(kernel, ...given) {
  const call = `__import__("importlib").import_module("capture_tutorial.jupyter.in_browser").update`;
  const request = kernel.requestExecute({ code: `${call}(${JSON.stringify(JSON.stringify(given))})`, store_history: false });
  let printed = "";
  request.onIOPub = ({ content }) => void (printed += content.text ?? "");
  const { content } = await request.done;
  if (content.status !== "ok") throw new Error(content.evalue);
  return JSON.parse(printed);
}
