// The first script of the Lab's page. It starts Python's worker at once, so that Python and the Lab
// load side by side, and hands that worker to the first kernel that asks for one.
(() => {
  const site = new URL(".", document.currentScript.src).href, PlainWorker = Worker;
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  // A worker's news is for loading.js, and would puzzle the kernel.
  function watched(worker) {
    const following = parsed.then(() => import(`${site}loading.js`)).then(({ followPython }) => followPython());
    const pass = (news) => following.then((hear) => hear(news));
    worker.addEventListener("message", (event) => {
      if (!event.data?.captureTutorial) return;
      event.stopImmediatePropagation();
      pass(event.data.captureTutorial);
    });
    worker.addEventListener("error", (event) => pass({ failed: event.message ?? "its script did not load" }));
    return worker;
  }

  const start = () => watched(new PlainWorker(`${site}python/worker.js`, { type: "module" }));
  // On an isolated page the kernel uses another script, which worker.js does not load.
  const waiting = crossOriginIsolated ? [] : [start()];
  window.Worker = function (address, options) {
    if (/comlink\.worker/.test(address)) return waiting.pop() ?? start();
    const worker = new PlainWorker(address, options);
    return /coincident\.worker/.test(address) ? watched(worker) : worker;
  };
})();
