// node pyodide.mjs PYODIDE SOURCE FOLDER: runs FOLDER/on_device.py, with the package in SOURCE at hand.
import { pathToFileURL } from "node:url";

const [runtime, source, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/source", source);
pyodide.mountNodeFS("/folder", folder);
pyodide.pyimport("sys").path.extend(["/source", "/folder"]);
pyodide.pyimport("on_device");
