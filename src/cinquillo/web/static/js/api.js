// Requests to the server. Paths are relative, so the page works under any sub-path.

const PATIENCE_MS = 8000;

export class Problem extends Error {
  /** @param {string} code @param {Record<string, any>} [params] */
  constructor(code, params = {}) {
    super(code);
    this.code = code;
    this.params = params;
  }
}

/**
 * Throws a Problem: the server's, or "offline".
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] JSON, or a record as a Blob
 * @param {{abort?: AbortController, ms?: number}} [limits]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, { abort = new AbortController(), ms = PATIENCE_MS } = {}) {
  const timer = setTimeout(() => abort.abort(), ms);
  try {
    const response = await fetch(path, {
      method,
      signal: abort.signal,
      headers:
        body === undefined
          ? {}
          : { "content-type": body instanceof Blob ? "text/plain" : "application/json" },
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    });
    const isJson = response.status !== 204 && response.headers.get("content-type")?.includes("json");
    const answer = await (isJson ? response.json() : response.text());
    // A captive portal's page is no answer of ours.
    if (response.headers.get("content-type")?.includes("html")) throw new Problem("offline");
    if (!response.ok) throw new Problem(answer.error.code, answer.error.params);
    return answer;
  } catch (error) {
    throw asProblem(error);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export function asProblem(error) {
  return error instanceof Problem ? error : new Problem("offline");
}
