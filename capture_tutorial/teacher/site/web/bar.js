// What the site adds to the Lab: the bar, the button that runs a cell, and each notebook's guards.

import { element } from "./extensions/capture-tutorial/dom.js";
import { sayUntilClosed } from "./messages.js";
import { offerNewerLesson } from "./newer.js";
import { SITE } from "./store.js";
import { editInOneTab } from "./tabs.js";
import { download, hasWorkToDownload, keepingInWords, learner } from "./work.js";

const CLASSROOM = "classroom.ipynb";
// What its cell holds in a browser that saved it from an earlier site.
const EARLIER_CLASSROOMS = [
  "from capture_tutorial import classroom\n\nclassroom()",
  "from capture_tutorial.course.calls import served\n\nserved()",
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
  document.body.append(run);
}

export function fitSmallScreens({ shell }) {
  if (innerWidth > 900) return;
  shell.collapseLeft();
  shell.collapseRight();
  // Opening a notebook can bring the list of files back. On a phone it would take the whole screen.
  shell.layoutModified.connect(() => innerWidth <= 700 && !shell.leftCollapsed && shell.collapseLeft());
  for (const side of ["left", "right"]) if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
}

export async function attach(panel, app) {
  const { context } = panel;
  const cover = element("div", { className: "ct-cover", hidden: true });
  const takeOver = editInOneTab(panel, (isElsewhere) => {
    cover.hidden = !isElsewhere;
    panel.content.node.inert = isElsewhere;
  });
  cover.append(element("div", {},
    element("p", {}, "This notebook is being used in another tab. Only one tab can edit it, so that no work is lost."),
    element("button", { onclick: takeOver }, "Work here instead")));
  panel.node.append(cover);
  await context.ready;
  if (context.path === CLASSROOM) return openClassroom(panel, app);
  offerNewerLesson(panel, app.serviceManager.contents);
}

// The board fills the window.
async function openClassroom(panel, app) {
  const index = panel.content.widgets.findIndex((cell) => cell.model.id === "room-board");
  const cell = panel.content.widgets[index]?.model.sharedModel;
  const FULL = "from capture_tutorial.jupyter.calls import served\n\nserved()";
  if (EARLIER_CLASSROOMS.includes(cell?.getSource())) cell.setSource(FULL);
  await app.restored;
  if (cell?.getSource() !== FULL || app.shell.currentWidget !== panel) return;
  panel.content.activeCellIndex = index;
  app.commands.execute("notebook:run-cell");
}
