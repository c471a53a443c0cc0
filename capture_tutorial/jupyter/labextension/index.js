// The entry point. It is written in the form that Jupyter's build tools would produce, a
// "module federation" container, so that nothing has to be built.
(() => {
  const here = document.currentScript.src;
  const NEEDED = ["apputils", "cells", "docmanager", "notebook", "settingregistry", "statedb"];
  let shared;

  async function plugins() {
    const offers = NEEDED.map((name) => Object.values(shared[`@jupyterlab/${name}`] ?? {})[0]);
    if (offers.includes(undefined)) return []; // a page with no notebooks, such as Voilà's
    const packages = await Promise.all(offers.map(async (offer) => (await offer.get())()));
    const { makePlugin } = await import(new URL("plugin.js", here));
    return [makePlugin(Object.assign({}, ...packages))];
  }

  (window._JUPYTERLAB ??= {})["capture-tutorial"] = {
    init: (scope) => void (shared = scope),
    async get() {
      const module = { __esModule: true, default: await plugins() };
      return () => module;
    },
  };
})();
