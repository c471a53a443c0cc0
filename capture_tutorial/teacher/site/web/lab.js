// What the site adds to JupyterLite, beside the course's own extension. It is in the same form.
(() => {
  const site = new URL("../..", document.currentScript.src).href;
  const parts = import(`${site}bar.js`);
  const asked = new URLSearchParams(location.search).get("path"); // JupyterLite soon rewrites the address

  // After a rebuild, the browser's cache would go on giving the old lessons and material.
  function askForFreshFiles() {
    const plainFetch = window.fetch.bind(window);
    window.fetch = (resource, options) => {
      const ours = ["files/", "api/contents/"].some((part) => String(resource).startsWith(site + part));
      return plainFetch(resource, ours ? { ...options, cache: "no-cache" } : options);
    };
  }

  // A forced reload goes round the service worker, without which Python cannot reach the files.
  async function undoForcedReload() {
    const workers = navigator.serviceWorker, key = "capture-tutorial reloaded";
    if (!workers || workers.controller) return sessionStorage.removeItem(key);
    if (sessionStorage.getItem(key) || !(await workers.getRegistration())?.active) return;
    sessionStorage.setItem(key, "once");
    location.reload();
  }

  // All of a browser's tabs share one layout. So a reload has to be told which notebook this one showed.
  // From here on that is the address, whatever JupyterLite asks for.
  function keepInTheAddress(shell) {
    const replace = history.replaceState.bind(history);
    const note = (state) => {
      const path = shell.currentWidget?.context?.path;
      replace(state, "", path ? `?path=${encodeURIComponent(path)}` : location.pathname);
    };
    history.pushState = history.replaceState = note;
    shell.currentPathChanged.connect(() => note(history.state));
    note(history.state);
  }

  // Any sooner, the last visit's tabs would come back over it. Any later, it could cover what the learner has opened.
  async function openAsked({ restored, commands }) {
    await restored;
    try {
      await commands.execute("docmanager:open", { path: asked });
    } catch {
      const { sayUntilClosed } = await import(`${site}messages.js`);
      sayUntilClosed("link", `${asked} could not be opened. Home lists the notebooks that are here.`);
    }
  }

  const plugin = {
    id: "capture-tutorial:site",
    autoStart: true,
    activate(app) {
      const createNew = (panel) => void parts.then(({ attach }) => attach(panel, app));
      app.docRegistry.addWidgetExtension("Notebook", { createNew });
      if (asked) openAsked(app);
      Promise.all([parts, app.restored]).then(([{ addBar, fitSmallScreens }]) => {
        keepInTheAddress(app.shell);
        addBar(app);
        fitSmallScreens(app);
      });
    },
  };
  // The Lab adds to the history as it opens each notebook, and Back would never get past those.
  history.pushState = history.replaceState;
  askForFreshFiles();
  undoForcedReload();
  (window._JUPYTERLAB ??= {})["capture-tutorial-site"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
