// The app's worker: it starts Python, and then carries the page's messages to cinquillo/device/engine.py.

import { download } from "./download.js";
import { askStorage, codeOf, openStorage } from "./storage.js";

/** @import {Part} from "./download.js" */
/** @typedef {Record<"python" | "loader" | "runtime" | "lock" | "library" | "game" | "kernel", Part>} Parts */

const otherTabs = new BroadcastChannel("cinquillo");

/** @param {Partial<import("../interface.js").AppStatus>} status */
const report = (status) => postMessage({ status });

/** @param {string} text */
async function useStorage(text) {
  const question = JSON.parse(text);
  const answer = await askStorage(question);
  if ("error" in answer && answer.error === "storage_full") report({ storage: "full" });
  if ("value" in answer && !question.read) postMessage({ stored: true });
  if ("value" in answer && question.expect) otherTabs.postMessage(question.expect[0][1]);
  return JSON.stringify(answer);
}

/** A line of JSON with each file's name and size, then the files. @param {any} FS @param {string} root @param {ArrayBuffer} packed */
function writeFiles(FS, root, packed) {
  const bytes = new Uint8Array(packed);
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(`${root}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${root}/${name}`, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** @param {URL} site @param {Parts} parts */
async function fetchAll(site, parts) {
  const total = Object.values(parts).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  /** @param {Part} part */
  const get = (part) =>
    download(site, part, (bytes) => {
      loaded += bytes;
      report({ loaded: Math.min(1, loaded / total) });
    });
  /** @param {ArrayBuffer} bytes */
  const script = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
  return Promise.all([
    get(parts.python).then((bytes) => WebAssembly.compile(bytes)),
    get(parts.library),
    get(parts.game),
    get(parts.kernel),
    get(parts.loader).then(script),
    get(parts.runtime).then(script),
    get(parts.lock),
  ]);
}

/** @param {URL} site @param {Awaited<ReturnType<typeof fetchAll>>} parts @returns {Promise<any>} */
function startPython(site, [module, library, game, _kernel, loader, runtime, lock]) {
  return new Promise((resolve, reject) => {
    // Pyodide would fetch these two itself, and would only log a failure to start.
    self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    const options = {
      indexURL: site.href,
      lockFileContents: new TextDecoder().decode(lock),
      createPyodideModule: runtime.default,
      /** @param {any} FS @param {{sitePackages: string}} info */
      fsInit: async (FS, info) => writeFiles(FS, info.sitePackages, game),
    };
    loader.loadPyodide(options).then(resolve, reject);
  });
}

/** @param {URL} site @param {Parts} parts */
async function start(site, parts) {
  // A newer version's storage is there all the same, and each use of it says so.
  const storing = openStorage().then(
    () => true,
    (error) => codeOf(error) === "database_newer",
  );
  const fetched = await fetchAll(site, parts).catch((error) =>
    report({ engine: error instanceof WebAssembly.CompileError ? "unsupported" : "unreachable" }),
  );
  if (!fetched) return;
  const python = await startPython(site, fetched);
  if (!(await storing)) report({ storage: "forbidden" });
  const post = (/** @type {string} */ text) => postMessage(text);
  const { receive } = python
    .pyimport("launch")
    .start((await storing) ? useStorage : undefined, post, new Uint8Array(fetched[3]));
  self.onmessage = ({ data }) => receive(data);
  let changes = 0;
  otherTabs.onmessage = ({ data }) =>
    receive(JSON.stringify({ id: --changes, name: "changedElsewhere", args: [data] }));
  report({ engine: "ready" });
}

self.onmessage = ({ data }) =>
  start(new URL(data.site), data.parts).catch((error) => {
    console.error(error);
    report({ engine: "broken" });
  });
