// The kernel's worker loads this in place of Pyodide's own entry point. It tells the page how far
// Python has come, and of any failure: see loading.js.

const here = new URL(".", import.meta.url).href;
const plainFetch = self.fetch.bind(self);
const tell = (news) => self.postMessage({ captureTutorial: news });
const fail = (error) => tell({ failed: String(error?.message || error) });

function counted(response) {
  const count = new TransformStream({
    transform(chunk, stream) {
      tell({ fetched: chunk.length });
      stream.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(count);
}

self.fetch = async (resource, options) => {
  const address = new URL(resource.url ?? resource, here).href, isWasm = address.endsWith(".wasm");
  if (!address.startsWith(here)) return plainFetch(resource, options);
  try {
    // Ask whether it has changed: after a rebuild, a cached package would fail its checksum.
    const response = await plainFetch(isWasm ? `${address}.bin` : resource, { ...options, cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (!isWasm) return new Response(counted(response));
    // A plain file server compresses nothing, so the largest file is stored compressed.
    const body = counted(response).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  } catch (error) {
    fail(`${address.slice(here.length)} could not be fetched (${error.message})`);
    throw error;
  }
};

async function reporting(work) {
  try {
    return await work();
  } catch (error) {
    fail(error);
    throw error;
  }
}

let loading;

// worker.js calls this before there is a kernel. It imports what needs no kernel to be running.
export function warmUp(options) {
  loading = reporting(async () => {
    tell({ fetched: 0 });
    const pyodide = await (await import("./pyodide.js")).loadPyodide({ indexURL: here, ...options });
    const { fatal_error: endPython } = pyodide._api;
    pyodide._api.fatal_error = (error) => (fail(error), endPython(error));
    pyodide.runPython("__import__('capture_tutorial.panels.table')");
    tell({ ready: true });
    return pyodide;
  });
}

export const loadPyodide = (options) => reporting(async () => {
  if (!loading) warmUp(options);
  const [pyodide, { standInForTheDrive }] = await Promise.all([loading, import("./drive.js")]);
  // By the time that the kernel runs any Python, it has mounted its drive if it can.
  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = (...given) => reporting(async () => {
    pyodide.runPythonAsync = run;
    if (!pyodide.FS.analyzePath("/drive").exists) await standInForTheDrive(pyodide.FS);
    return pyodide.runPythonAsync(...given);
  });
  return pyodide;
});
