// Shows the frames that view.py describes. page.py puts the notebook's own scripts ahead of this one.
/* global PageBoard, copyOnClick, deferMenuChoice, keepFocus, keepLabels, make, makeControl, sendKeys, updateControl */

const panel = document.querySelector(".ct-panel"), news = document.getElementById("news");
const dataIn = (id) => JSON.parse(document.getElementById(id).textContent);
const { frame: firstFrame, cargo, worker: workersScript } = dataIn("start");
const waiting = []; // what was done before Python could hear it
let post = (message) => waiting.push(message);
const send = (event) => post(JSON.stringify({ ...event, at: Date.now() }));

const textPart = (className) => make("div", { className: `widget-html ${className}` }, make("div", { className: "widget-html-content" }));
const texts = Object.fromEntries(["banner", "captions", "listing", "more", "notes"].map((name) => [name, textPart(`ct-${name}`)]));
texts.log = textPart("");
const scriptData = make("div", { hidden: true });
const boardsBox = make("div", { className: "ct-boards widget-box" }), side = make("div", { className: "ct-side widget-box" });
panel.append(scriptData, texts.banner, texts.captions, boardsBox, side, texts.listing, texts.more);

let boards = [], shownTexts = {};
const rows = [], controls = new Map(); // a control keeps its element from frame to frame

function setChildren(box, children) {
  const isSame = box.children.length === children.length && children.every((child, index) => box.children[index] === child);
  if (!isSame) box.replaceChildren(...children);
}

function showBoards(described) {
  if (boards.length !== described.length || !boards.every((board, index) => board.fits(described[index]))) {
    for (const board of boards) board.life.abort();
    boards = described.map((each) => new PageBoard(each, (click) => send({ click })));
    boardsBox.replaceChildren(...boards.map(({ el }) => el));
    panel.style.setProperty("--boards", boards.length);
    if (boards.length) panel.style.setProperty("--ratio", boards[0].el.width / boards[0].el.height);
  }
  boards.forEach((board, index) => board.show(described[index]));
}

function elementFor(control) {
  if (!controls.has(control.key)) {
    const made = makeControl(control, (...values) => send({ control: control.key, values }));
    made[0].classList.add(`ct-control-${controls.size}`);
    controls.set(control.key, made);
  }
  const made = controls.get(control.key);
  updateControl(made, control);
  if (control.copies) {
    const note = scriptData.appendChild(make("i", {}));
    Object.assign(note.dataset, { control: made[0].className.match(/ct-control-\d+/)[0], copies: control.copies });
  }
  return made[0];
}

function show(frame) {
  const focused = document.activeElement;
  panel.classList.toggle("ct-full", frame.full);
  showBoards(frame.boards);
  scriptData.innerHTML = frame.data;
  frame.rows.forEach((row, index) => setChildren((rows[index] ??= make("div", { className: "ct-row widget-box" })), row.map(elementFor)));
  setChildren(side, [texts.notes, ...rows.slice(0, frame.rows.length), texts.log]);
  for (const [name, html] of Object.entries(frame.texts)) {
    if (shownTexts[name] !== html) texts[name].firstChild.innerHTML = html; // markup.py has escaped it
    texts[name].style.display = html ? "" : "none";
  }
  shownTexts = frame.texts;
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function fail(reason) {
  news.textContent = `The game cannot go on. Reload the page, or try a newer browser. (${reason.trim().split("\n").at(-1)})`;
}

async function startPython() {
  const { loader, module, wasm, library, lock, packages } = dataIn("runtime");
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(workersScript)}`, { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "Python did not start");
  worker.onmessage = ({ data }) => {
    if (data.failed) return fail(data.failed);
    news.textContent = "";
    panel.dataset.live = "";
    show(JSON.parse(data.frame));
  };
  const files = await Promise.all([loader, module, wasm, library, lock, ...packages].map(async (address) => {
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${address} could not be fetched`);
    return response.arrayBuffer();
  }));
  worker.postMessage({ files, cargo }, files);
  post = (message) => worker.postMessage(message);
  waiting.forEach(post);
}

function start() {
  news.textContent = "Starting…";
  startPython().catch((error) => fail(error.message));
}

const { signal } = new AbortController();
for (const install of [keepLabels, copyOnClick, keepFocus, deferMenuChoice]) install(panel, signal);
sendKeys(panel, { get_model: async () => ({ send }) }, signal);
show(firstFrame);
if (document.body.matches(".inset")) {
  // Python is started only for a visitor who plays, so that the others' lesson has the computer to itself.
  post = (message) => waiting.push(message) === 1 && start();
} else {
  addEventListener("DOMContentLoaded", start);
}
