// What the site adds to the Lab: the bar, the button that runs a cell, and the offer of a newer lesson.

import { element } from "./extensions/capture-tutorial/dom.js";
import { sayUntilClosed } from "./messages.js";
import { offerNewerLesson } from "./newer.js";
import { SITE, isTheClassroom } from "./store.js";
import { download, hasWorkToDownload, keepingInWords, learner } from "./work.js";

// What the classroom's cell holds in a browser that saved it from an earlier site.
const EARLIER_CLASSROOMS = [
  "from capture_tutorial import classroom\n\nclassroom()",
  "from capture_tutorial.course.calls import served\n\nserved()",
  "from capture_tutorial.jupyter.calls import served\n\nserved()",
];

export const saveAll = (app) => Promise.all([...(app?.shell.widgets("main") ?? [])].map(({ context }) => context?.model.dirty && context.save()));

export function addBar(app) {
  const status = element("span", { role: "status" });
  const home = element("a", { href: SITE }, "Home");
  const name = element("input", { placeholder: "Your name", ariaLabel: "Your name", value: learner.name, size: 12 });
  const button = element("button", {}, "Download my work");
  name.oninput = () => (learner.name = name.value);
  home.onclick = (event) => {
    event.preventDefault();
    saveAll(app).then(() => location.assign(SITE));
  };
  button.onclick = async () => {
    sayUntilClosed("download", await saveAll(app).then(download).catch((error) => `The download failed: ${error.message}`));
    remind();
  };
  let asked;
  async function remind() {
    const hasWork = await hasWorkToDownload();
    button.className = hasWork ? "ct-due" : "";
    status.textContent = hasWork ? "You have work that is not downloaded." : "Your work is kept in this browser only.";
    if (hasWork) asked ??= keepingInWords().then((words) => (status.title = words));
  }
  remind();
  app.serviceManager.contents.fileChanged.connect(remind);
  document.getElementById("jp-top-panel").append(element("div", { id: "ct-bar" }, status, home, name, button));

  // A touch screen has no Shift+Enter. The press must not take the focus from the cell.
  const run = element("button", { id: "ct-run", onclick: () => app.commands.execute("notebook:run-cell") }, "▶ Run cell");
  run.onpointerdown = (event) => event.preventDefault();
  document.body.append(run, element("a", { id: "ct-leave", href: SITE, onclick: home.onclick }, "Home"));
}

// On a small screen the side bars would take much of the room. Opening a notebook can bring them back.
export function fitSmallScreens({ shell }) {
  const small = matchMedia("(max-width: 900px)");
  const fit = () => {
    if (small.matches && !shell.leftCollapsed) shell.collapseLeft();
    if (small.matches && !shell.rightCollapsed) shell.collapseRight();
  };
  const fitTabs = () => {
    for (const side of ["left", "right"]) if (shell.isSideTabBarVisible(side) === small.matches) shell.toggleSideTabBarVisibility(side);
    fit();
  };
  shell.layoutModified.connect(fit);
  small.onchange = fitTabs;
  fitTabs();
}

// `isRestored` says that the notebook is back from an earlier visit, and was not asked for in this one.
export async function attach(panel, app, isRestored) {
  const { context } = panel;
  await context.ready;
  if (isTheClassroom(context.path, context.model.toJSON())) return openClassroom(panel, app, isRestored);
  offerNewerLesson(panel, app.serviceManager.contents);
}

// The board fills the window. It is no work of the learner's, so it is never saved or restored.
async function openClassroom(panel, app, isRestored) {
  const { context } = panel;
  Object.defineProperty(context, "save", { get: () => async () => void (context.model.dirty = false), set() {} });
  context.model.stateChanged.connect(() => (context.model.dirty = false));
  if (isRestored) return app.restored.then(() => panel.dispose());
  const index = panel.content.widgets.findIndex((cell) => cell.model.id === "room-board");
  const cell = panel.content.widgets[index]?.model.sharedModel;
  const FULL = "from capture_tutorial.jupyter.commands import served\n\nserved()";
  await app.restored;
  await new Promise((resolve) => setTimeout(resolve)); // by when the saver has noted what the file holds
  if (EARLIER_CLASSROOMS.includes(cell?.getSource())) cell.setSource(FULL);
  if (cell?.getSource() !== FULL) return;
  app.shell.activateById(panel.id);
  while (app.shell.currentWidget !== panel && !panel.isDisposed) await new Promise(requestAnimationFrame);
  panel.content.activeCellIndex = index;
  app.commands.execute("notebook:run-cell");
}
