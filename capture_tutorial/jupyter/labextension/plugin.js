// Connects the extension's parts to Jupyter. `jupyter` holds what Jupyter's own packages export.

import { addStyles } from "./dom.js";
import { Keeper } from "./keeper.js";
import { KernelRecord } from "./kernel.js";
import { toContinue } from "./learner.js";
import { folderOf, isLesson, protectAnswers, readLearner, readSolved, scrollToPlace, whenShown } from "./lesson.js";
import { courseMap, readLessons } from "./map.js";
import { SavedOutputs } from "./outputs.js";
import { Runner } from "./runner.js";
import { keepInView, limitPrinting } from "./running_cell.js";
import { Saver } from "./saver.js";
import { SavingNotices } from "./saving_notices.js";
import { inTurn } from "./turns.js";

const ID = "capture-tutorial:plugin";

export const makePlugin = (jupyter) => ({
  id: ID,
  autoStart: true,
  requires: [jupyter.INotebookTracker, jupyter.IDocumentManager, jupyter.ISettingRegistry],
  optional: [jupyter.IStateDB],
  async activate(app, notebooks, documents, registry, state) {
    const runners = new WeakMap(); // by the session of each notebook
    const keepers = new WeakMap(); // likewise
    const savers = new WeakMap(); // by the context, which two views of a notebook share
    const { contents } = app.serviceManager;
    const { execute } = jupyter.CodeCell;
    const loading = registry.load(ID);
    let settings;
    addStyles("notebook.css");
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void attach(panel) });
    addMapCommand(app, notebooks, documents, jupyter);
    waitForKernel(app);
    renameInTurn(contents);
    sayNothingOfALostServer(app, () => keepers.has(app.shell.currentWidget?.sessionContext));
    followTheCellThatRuns(app, notebooks);

    async function attach(panel) {
      const wakes = () => isLesson(panel) && settings?.composite.wakeLessons !== false;
      const record = new KernelRecord(panel);
      const runWhole = (cell) => execute(cell, panel.sessionContext);
      const runner = new Runner(panel, record, wakes, { commands: app.commands, jupyter, runWhole });
      const outputs = new SavedOutputs(panel, record, wakes, (cell) => runner.wake(cell));
      runners.set(panel.sessionContext, runner);
      await Promise.all([panel.context.ready, loading]);
      const keeper = (isLesson(panel) || settings.composite.saveEveryNotebook) && keep(panel, record);
      if (!isLesson(panel)) return;

      protectAnswers(panel);
      const compareProgress = async () => outputs.compareProgress(await readSolved(contents, folderOf(panel)));
      keeper.listeners.push(compareProgress);
      whenShown(panel, compareProgress);
      panel.node.addEventListener("focusin", ({ relatedTarget }) => panel.node.contains(relatedTarget) || compareProgress());

      await app.restored;
      await hideFileListOnce(app, state);
      const folder = folderOf(panel);
      const [learner, solved] = await Promise.all([readLearner(contents, folder), readSolved(contents, folder)]);
      await scrollToPlace(panel, learner.places[panel.context.path.slice(folder.length)]?.cell, solved);
    }

    function keep(panel, record) {
      const { context } = panel;
      if (!savers.has(context)) savers.set(context, new Saver(context, contents, documents));
      const saver = savers.get(context), keeper = new Keeper(panel, contents, saver);
      const tookUp = (ids) => {
        for (const cell of panel.content.widgets) if (ids.includes(cell.model.id)) record.set(cell, undefined);
        if (isLesson(panel)) protectAnswers(panel);
      };
      saver.tell(panel, new SavingNotices(panel, documents), { tookUp });
      whenShown(panel, () => saver.look());
      keepers.set(panel.sessionContext, keeper);
      return keeper;
    }

    // Every way of running a cell ends in this function: a key, a menu or a button.
    jupyter.CodeCell.execute = (cell, session, ...rest) => {
      const run = () => {
        const reply = execute(cell, session, ...rest);
        const lesson = notebooks.find((panel) => panel.sessionContext === session && isLesson(panel));
        if (lesson) limitPrinting(cell, () => runners.get(session).offerStop(reply));
        return reply;
      };
      if (!runners.has(session)) return run();
      keepers.get(session)?.workedIn(cell);
      return runners.get(session).run(cell, run).finally(() => keepers.get(session)?.saveSoon());
    };
    app.commands.commandExecuted.connect((_, { id }) => {
      if (/interrupt/.test(id)) runners.get(notebooks.currentWidget?.sessionContext)?.stop();
    });
    settings = await loading;
  },
});

function addMapCommand(app, notebooks, documents, { Dialog }) {
  const command = "capture-tutorial:course-map";
  app.commands.addCommand(command, {
    label: "Course map",
    caption: "All the lessons, and how far you are in each",
    isVisible: () => Boolean(notebooks.currentWidget && isLesson(notebooks.currentWidget)),
    async execute() {
      const panel = notebooks.currentWidget, folder = folderOf(panel);
      const { contents } = app.serviceManager;
      const [lessons, learner, solved] = await Promise.all([readLessons(), readLearner(contents, folder), readSolved(contents, folder)]);
      const lastExists = learner.last && (await contents.get(folder + learner.last, { content: false }).then(() => true, () => false));
      const dialog = new Dialog({ title: "Course map", body: " ", buttons: [Dialog.cancelButton({ label: "Close" })] });
      const open = (name) => {
        dialog.reject();
        documents.openOrReveal(folder + name);
      };
      const map = await courseMap(solved, open, toContinue(lessons, learner, solved, () => lastExists));
      dialog.addClass("ct-map-dialog");
      dialog.node.querySelector(".jp-Dialog-body").replaceWith(map);
      await dialog.launch();
    },
  });
  notebooks.currentChanged.connect(async (_, panel) => {
    await panel?.context.ready;
    app.commands.notifyCommandChanged(command);
  });
}

// Only the first time, so that someone who opens the list again keeps it.
async function hideFileListOnce({ shell }, state) {
  const key = "capture-tutorial:file-list-hidden";
  if (!state || (await state.fetch(key))) return;
  shell.collapseLeft?.();
  await state.save(key, true);
}

// A cell that is run before its notebook has a kernel would open "Select Kernel". Hold it back.
function waitForKernel({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = (id, options) => {
    const session = shell.currentWidget?.sessionContext;
    const early = /^(notebook|runmenu):(run|restart)/.test(id) && session && !session.isReady;
    return early ? session.ready.then(() => execute(id, options)) : execute(id, options);
  };
}

// Or a save that is under way would go to the old name, and the renamed file would lack its text.
function renameInTurn(contents) {
  const rename = contents.rename.bind(contents);
  contents.rename = (...paths) => inTurn(() => rename(...paths));
}

function followTheCellThatRuns({ commands }, notebooks) {
  const execute = commands.execute.bind(commands);
  let letGo;
  commands.execute = (id, options) => {
    const panel = notebooks.currentWidget, cell = panel?.content.activeCell;
    if (!/^(notebook|runmenu):/.test(id)) return execute(id, options);
    letGo?.();
    const finished = execute(id, options);
    if (/^(notebook:run-cell|runmenu:run$)/.test(id) && cell && isLesson(panel)) letGo = keepInView(panel.content, cell, finished);
    return finished;
  };
}

// Jupyter's dialog about it would take the keys. A notebook that the saver keeps has a notice instead.
function sayNothingOfALostServer({ serviceManager: { connectionFailure } }, hasANotice) {
  const emit = connectionFailure.emit.bind(connectionFailure);
  connectionFailure.emit = (error) => hasANotice() || emit(error);
}
