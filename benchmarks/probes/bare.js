// Pyodide by itself, in a worker, timed from the start of the page's navigation.

if (typeof window === "object") {
  new Worker(`bare.js${location.search}`, { type: "module" }).onmessage = () => (window.started = performance.now());
} else {
  const { loadPyodide } = await import("./pyodide.mjs");
  const python = await loadPyodide({ stdLibURL: new URL(location.search.slice(1), location.href).href });
  postMessage(python.runPython("1"));
}
