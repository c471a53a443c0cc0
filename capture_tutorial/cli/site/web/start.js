// The kernel's worker loads this in place of Pyodide's own entry point.

import { standInForTheDrive } from "./drive.js";
import { loadPyodide as load } from "./pyodide.mjs";

const here = new URL(".", import.meta.url).href;
const plainFetch = self.fetch.bind(self);

self.fetch = async (resource, options) => {
  const address = new URL(resource.url ?? resource, here).href;
  if (!address.startsWith(here)) return plainFetch(resource, options);
  // Ask whether it has changed: after a rebuild, a cached package would fail its checksum.
  options = { ...options, cache: "no-cache" };
  if (!address.endsWith(".wasm")) return plainFetch(resource, options);
  // A plain file server compresses nothing, so the largest file is stored compressed.
  const packed = await plainFetch(`${address}.bin`, options);
  if (!packed.ok) return packed;
  const body = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
};

export async function loadPyodide(options) {
  const pyodide = await load(options);
  // By the time that the kernel runs any Python, it has mounted its drive if it can.
  const run = pyodide.runPythonAsync;
  pyodide.runPythonAsync = async (...given) => {
    pyodide.runPythonAsync = run;
    if (!pyodide.FS.analyzePath("/drive").exists) await standInForTheDrive(pyodide.FS);
    return pyodide.runPythonAsync(...given);
  };
  return pyodide;
}
