// Runs Python off the page's thread. The first message brings its files, and the later ones are for view.py.

const NOWHERE = "file:///python/"; // Pyodide asks for its files here, and is answered from memory
const post = (message) => self.postMessage(message);

async function unpacked(buffer) {
  const [first, second] = new Uint8Array(buffer);
  if (first !== 0x1f || second !== 0x8b) return buffer;
  return new Response(new Response(buffer).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const moduleIn = (buffer) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(buffer))}`);

async function start({ files, cargo }) {
  const [loader, module, wasm, library, lock, ...packages] = files.map(unpacked);
  self.fetch = async (address) => {
    if (String(address) === `${NOWHERE}python_stdlib.zip`) return new Response(await library);
    if (String(address) === `${NOWHERE}pyodide.asm.wasm`) return new Response(await wasm, { headers: { "Content-Type": "application/wasm" } });
    throw new TypeError("This page has no network.");
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([loader.then(moduleIn), module.then(moduleIn)]);
  const lockFileContents = await new Response(await lock).json();
  const pyodide = await loadPyodide({ indexURL: NOWHERE, packageBaseUrl: NOWHERE, createPyodideModule, lockFileContents });
  const extractDir = pyodide.runPython("import sys; sys.path[-1]");
  for (const archive of await Promise.all(packages)) pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide.pyimport("capture_tutorial.sharing.view").opened(cargo, (frame) => post({ frame }));
}

let view;
self.onmessage = ({ data }) => {
  const work = view ? view.then((each) => each.receive(data)) : (view = start(data));
  work.catch((error) => post({ failed: String(error?.message ?? error) }));
};
