// Runs precompile.py under Pyodide, whose Python differs from the build's: node precompile.mjs PYODIDE WORK

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Leave column positions out of tracebacks, since they are a fifth of the compiled code's download. Line
// numbers stay.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/build", work);
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
