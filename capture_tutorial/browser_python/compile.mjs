// See bytecode.py. It is run in a folder with packages.zip and imports.py, and writes bytecode.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the whole of Pyodide's one long line.
process.on("uncaughtException", (error) => (console.error(error.message), process.exit(1)));

const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`));
const pyodide = await loadPyodide();
const packages = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
pyodide.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir: packages });
await pyodide.runPythonAsync(readFileSync("imports.py", "utf8"));
pyodide.runPython(`
import importlib.util, marshal, sys, zipfile

with zipfile.ZipFile("/bytecode.zip", "w") as made:
    specs = [vars(module).get("__spec__") for module in list(sys.modules.values()) if hasattr(module, "__dict__")]
    for path, spec in {spec.origin: spec for spec in specs if spec and spec.has_location}.items():
        if path.endswith(".py"):
            source = spec.loader.get_data(path)
            code = compile(source, path, "exec", dont_inherit=True)
            # The flag 1 says that Python need not compare it with its source.
            header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + importlib.util.source_hash(source)
            made.writestr(path.split("site-packages/")[-1].split(".zip/")[-1], header + marshal.dumps(code))
`);
writeFileSync("bytecode.zip", pyodide.FS.readFile("/bytecode.zip"));
process.exit(0);
