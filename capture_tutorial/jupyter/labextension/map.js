// The course's map: a card for each lesson, with its picture and the learner's progress.
// `python start.py refresh` writes course.json and the pictures.

import { addStyles, element } from "./dom.js";

const address = (name) => new URL(name, import.meta.url).href;
const styles = addStyles("map.css");

export async function readLessons() {
  return (await (await fetch(address("course.json"), { cache: "no-cache" })).json()).lessons;
}

// `open` is given the name of the notebook that was chosen. `current` is the lesson to go on with, from `toContinue`.
export async function courseMap(solved, open, current) {
  const [lessons] = await Promise.all([readLessons(), styles]);
  const parts = [...new Set(lessons.map(({ part }) => part))].flatMap((part) => [
    element("h3", {}, part),
    element("ol", {}, ...lessons.filter((lesson) => lesson.part === part).map((lesson) => card(lesson, solved, open, current))),
  ]);
  return element("nav", { className: "ct-map", ariaLabel: "Lessons" }, ...parts);
}

function card({ number, title, notebook, summary, core }, solved, open, current) {
  const value = core.filter((name) => solved.has(name)).length, max = core.length;
  const isCurrent = number === current?.number;
  const words = element("span", {},
    element("b", {}, `${number} ${title}`, isCurrent ? element("em", {}, "Continue here") : ""),
    element("span", {}, summary),
    element("small", { className: value === max ? "ct-done" : "" },
      element("progress", { value, max, ariaHidden: "true" }), value === max ? "Done" : `${value} of ${max}`));
  const button = element("button", { onclick: () => open(isCurrent ? current.notebook : notebook), ariaCurrent: isCurrent ? "step" : null },
    element("img", { src: address(`pictures/${number}.svg`), alt: "" }), words);
  return element("li", {}, button);
}
