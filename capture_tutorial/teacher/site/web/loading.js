// Shows how far Python has come in starting, and what to do if it fails. start.js reports both.

import { element } from "./extensions/capture-tutorial/dom.js";
import { saveAll } from "./bar.js";
import { say } from "./messages.js";

const SILENCE = 45_000; // milliseconds without news, after which a start counts as stuck

// Returns the function that hears the news.
export function followPython() {
  const sizes = fetch(new URL("prefetch.json", import.meta.url)).then((answer) => answer.json());
  const bar = element("progress", { max: 100, value: 0 }), words = element("span", {}, "Fetching Python.");
  const reload = element("button", { onclick: () => saveAll(window.jupyterapp).finally(() => location.reload()) }, "Save and reload");
  let fetched = 0, hasStarted = false, hasFailed = false, timer;
  let hide = say("python", bar, words, "You can read on.");

  function fail(why) {
    clearTimeout(timer);
    if (hasFailed) return;
    hasFailed = true;
    const what = hasStarted ? "Python has crashed. Your work is still here." : `Python could not start: ${why.trim().split("\n").at(-1).slice(0, 160)}.`;
    const otherwise = hasStarted ? "" : " If that does not help, try another browser, or show this to whoever gave you the link.";
    say("python", `${what} Reload the page to try again.${otherwise}`, reload);
  }

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => (hide = say("python", "Python has been starting for a long time. It may be stuck.", reload)), SILENCE);
  }

  wait();
  return async (news) => {
    if (news.failed) return fail(news.failed);
    if (hasFailed || hasStarted) return;
    if (news.ready) {
      hasStarted = true;
      clearTimeout(timer);
      return hide();
    }
    wait();
    fetched += news.fetched;
    const share = Math.min(1, fetched / (await sizes).pythonBytes);
    bar.value = 80 * share; // the rest of the wait is Python starting
    words.textContent = share < 0.99 ? `Fetching Python: ${Math.round(100 * share)}%.` : "Starting Python.";
  };
}
