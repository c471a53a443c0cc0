// The front page: the map with the learner's progress, and the way to take work away and back.

import { element } from "./extensions/capture-tutorial/dom.js";
import { toContinue } from "./extensions/capture-tutorial/learner.js";
import { courseMap, readLessons } from "./extensions/capture-tutorial/map.js";
import { load } from "./load.js";
import { PROGRESS, bytesOf, learnerIn, savedFiles, solvedIn } from "./store.js";
import { download, hasWorkToDownload, keepingInWords, learner } from "./work.js";

const part = (id) => document.getElementById(id);
const address = (notebook) => `lab/index.html?path=${encodeURIComponent(notebook)}`;

// Beside one of the teacher's notebooks.
function showProgress(item, solved) {
  const names = JSON.parse(item.dataset.names);
  const done = names.filter((name) => solved.has(name));
  item.querySelector("span").textContent = names.length ? `${done.length} of ${names.length} solved` : "";
}

async function refresh() {
  const [files, lessons] = await Promise.all([savedFiles().catch(() => []), readLessons()]);
  const solved = new Set(files.filter(({ path }) => path === PROGRESS).flatMap((file) => solvedIn(bytesOf(file))));
  const record = learnerIn(files), hasBegun = record.last || solved.size;
  const current = hasBegun ? toContinue(lessons, record, solved, (name) => files.some(({ path }) => path === name)) : undefined;
  if (current) Object.assign(part("start"), { href: address(current.notebook), textContent: `Continue: ${current.number} ${current.title}` });
  part("map").replaceChildren(await courseMap(solved, (notebook) => location.assign(address(notebook)), current));
  const teachers = [...document.querySelectorAll("[data-file]")];
  for (const item of teachers) showProgress(item, solved);
  const listed = [...lessons.map(({ notebook }) => notebook), ...teachers.map(({ dataset }) => dataset.file)];
  const others = files.filter(({ path, type }) => type === "notebook" && !listed.includes(path));
  part("others").replaceChildren(...others.map(({ path }) => element("li", {}, element("a", { href: address(path) }, path))));
  part("due").hidden = !(await hasWorkToDownload());
  part("keeping").textContent = files.length ? await keepingInWords() : "";
}

// The browser's cache then has Python by the time that a lesson asks for it.
async function fetchAhead() {
  if (navigator.connection?.saveData) return;
  const { files } = await (await fetch("prefetch.json", { cache: "no-cache" })).json();
  for (const file of files) await (await fetch(file, { cache: "no-cache", priority: "low" })).blob();
}

async function report(doing, what) {
  part("status").textContent = await doing.catch((error) => `${what} failed: ${error.message}`);
  part("name").value = learner.name;
  await refresh();
  part("status").scrollIntoView({ block: "nearest" });
}

part("name").value = learner.name;
part("name").oninput = ({ target }) => (learner.name = target.value);
part("work").onsubmit = (event) => {
  event.preventDefault();
  report(download(), "The download");
};
part("load").onclick = () => part("zip").click();
part("zip").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // or choosing the same file again would count as no change
  if (file) report(load(file), "Loading");
};
part("controls").disabled = false;
addEventListener("pageshow", refresh); // after Back as well
// Someone who goes straight on is better served by the lesson, which fetches whatever is missing.
setTimeout(() => fetchAhead().catch(() => {}), 1500);
