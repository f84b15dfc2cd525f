// The backend that talks to a server over HTTP. Paths are relative, so the page works under any sub-path.

import { pageFile, reloadIfUpgraded } from "../files.js";
import { CALLS } from "./calls.js";
import { clientOver } from "./client.js";
import { openLink } from "./link.js";
import { asProblem, Problem } from "./problem.js";
import { retrying, retryingLatest, untilLeft } from "./retrying.js";

/** @import {Backend, Call} from "./interface.js" */

const TIMEOUT_MS = 8000;
const SLOW_MS = 30000;
// An app that was installed from app/ is one folder below the server's root, and its index says so.
const ROOT = new URL(
  document.querySelector("meta[name=server]")?.getAttribute("content") ?? ".",
  location.href,
);

/** @type {Record<string, string>} */
const ourHeaders = {};
let onTooOld = () => {};

/**
 * Names the app's edition of the protocol in every request, so that a server with another refuses it.
 * @param {number} version @param {() => void} tell called each time that the server finds it too old
 */
export function sendVersion(version, tell) {
  ourHeaders["cinquillo-version"] = String(version);
  onTooOld = tell;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] a value to send as JSON, or a string (a game record) to send as plain text
 * @param {{abort?: AbortController, ms?: number, file?: boolean}} [how] with `file`, reading the body has no time limit
 * @returns {Promise<any>}
 */
async function request(method, path, body, { abort = new AbortController(), ms = TIMEOUT_MS, file } = {}) {
  const timer = setTimeout(() => abort.abort(), ms);
  const isText = typeof body === "string";
  try {
    const response = await fetch(path, {
      method,
      signal: abort.signal,
      // Leaving the room's queue and the last settings are sent as the page closes.
      keepalive: method === "DELETE" || method === "PATCH",
      headers: {
        ...ourHeaders,
        ...(body !== undefined && { "content-type": isText ? "text/plain" : "application/json" }),
      },
      body: isText ? body : JSON.stringify(body),
    });
    const type = response.headers.get("content-type") ?? "";
    // Our API never answers in HTML, so such a page comes from a captive portal or a proxy.
    if (type.includes("html")) throw new Problem(response.status === 413 ? "too_big" : "offline");
    if (!response.ok) {
      const { error } = await response.json();
      if (error.code === "app_older") onTooOld();
      throw new Problem(error.code, error.params);
    }
    if (!file)
      return await (response.status !== 204 && type.includes("json") ? response.json() : response.text());
    clearTimeout(timer);
    return await response.blob();
  } catch (error) {
    throw asProblem(error);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Turns a call and its arguments into an HTTP method, a URL and a body.
 * @param {Omit<Call, "name">} call @param {any[]} args @returns {[string, string, unknown]}
 */
function httpRequestOf({ route, body }, [...args]) {
  const [method = "", pattern = ""] = route.split(" ");
  const path = pattern.replace(/\{\w+\}/g, () => encodeURIComponent(args.shift()));
  const sent = body ? args.shift() : undefined;
  const query = `${new URLSearchParams(Object.entries(args[0] ?? {}).filter(([, value]) => value !== null && value !== undefined))}`;
  return [method, `${ROOT}api/${path}${query && "?"}${query}`, sent];
}

/** Sends a call, and does not retry it. @param {string} name @param {any[]} args */
export function askOnce(name, args) {
  /** @type {Omit<Call, "name">} */
  const call = Reflect.get(CALLS, name);
  return request(...httpRequestOf(call, args), { ms: call.slow ? SLOW_MS : TIMEOUT_MS, file: call.file });
}

const client = clientOver(({ name, repeat, route }, args) => {
  const send = () => askOnce(name, args);
  if (repeat !== "always") return send();
  return retrying(send, route.startsWith("GET") ? untilLeft() : undefined);
});

/** @param {string} path */
const fetchFile = (path) => request("GET", pageFile(path)).catch(reloadIfUpgraded);

/**
 * The link of each table that is being followed, by table id.
 * @type {Map<string, ReturnType<typeof openLink>>}
 */
const links = new Map();

/** @type {Backend} */
export const httpBackend = {
  ...client,
  server: true,
  root: ROOT.href,
  texts: (lang) => fetchFile(`locales/${lang}.json`),
  firstTexts: (lang) => fetchFile(`locales/${lang}.first.json`),
  sprite: (name) => fetchFile(`decks/${name}.svg`),
  follow(name, id, query, tell) {
    const path = CALLS[name].route.includes("{id}") ? [id] : [];
    const socket = new URL(httpRequestOf(CALLS[name], [...path, query])[1]);
    socket.protocol = socket.protocol.replace("http", "ws");
    socket.pathname += "/socket";
    const link = openLink(
      socket,
      (asked, how) => request(...httpRequestOf(CALLS[name], [...path, { ...query, ...asked }]), how),
      tell,
    );
    // Commands never use a big screen's link, because their answers contain the player's hand.
    if (name === "table" && !query.screen) links.set(id, link);
    return () => {
      link.stop();
      if (links.get(id) === link) links.delete(id);
    };
  },
  command(id, command) {
    const post = () => client.command(id, command);
    const send = () => links.get(id)?.command(command, post) ?? post();
    const mayRepeat = "step" in command || ["set_options", "set_rules", "set_seats"].includes(command.type);
    return mayRepeat ? retryingLatest(`${id} ${command.type} ${Object.keys(command)}`, send) : send();
  },
};
