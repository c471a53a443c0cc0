// What the site adds to the Lab: the bar, the button that runs a cell, and the offer of a newer lesson.

import { element } from "./extensions/capture-tutorial/dom.js";
import { sayUntilClosed } from "./messages.js";
import { offerNewerLesson } from "./newer.js";
import { SITE } from "./store.js";
import { download, hasWorkToDownload, keepingInWords, learner } from "./work.js";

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

export async function attach(panel, app) {
  await panel.context.ready;
  offerNewerLesson(panel, app.serviceManager.contents);
}
