// What the site adds to JupyterLite, beside the course's own extension. It is in the same form.
(() => {
  const site = new URL("../..", document.currentScript.src).href;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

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

  async function addBar({ shell }) {
    const { download, learner } = await import(`${site}work.js`);
    const home = element("a", { href: site, textContent: "Home" });
    const status = element("span", { role: "status", textContent: "Your work is kept in this browser only." });
    const name = element("input", { placeholder: "Your name", ariaLabel: "Your name", value: learner.name, size: 12 });
    const button = element("button", { textContent: "Download my work" });
    const saveAll = () => Promise.all(
      [...shell.widgets("main")].map(({ context }) => context?.model.dirty && context.save()));
    name.oninput = () => (learner.name = name.value);
    home.onclick = (event) => {
      event.preventDefault();
      saveAll().then(() => location.assign(site));
    };
    button.onclick = async () => {
      status.textContent = await saveAll().then(download).catch((error) => `The download failed: ${error.message}`);
    };
    const bar = element("div", { id: "ct-bar" });
    bar.append(status, home, name, button);
    document.head.append(element("style", { textContent: `
      #ct-bar { margin-left: auto; padding: 0 8px; display: flex; gap: 12px; align-items: center; min-width: 0;
        white-space: nowrap; font-size: var(--jp-ui-font-size1); color: var(--jp-ui-font-color1) }
      #ct-bar span { overflow: hidden; text-overflow: ellipsis }
      #ct-bar a { color: var(--jp-content-link-color); text-decoration: underline }
      #ct-bar button { cursor: pointer }` }));
    document.getElementById("jp-top-panel").append(bar);
  }

  const plugin = {
    id: "capture-tutorial:site",
    autoStart: true,
    activate(app) {
      app.restored.then(() => addBar(app));
    },
  };
  askForFreshFiles();
  undoForcedReload();
  (window._JUPYTERLAB ??= {})["capture-tutorial-site"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
