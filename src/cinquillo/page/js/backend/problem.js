// The error with which a backend call rejects. The catalogues have its message under `error.{code}`.

export class Problem extends Error {
  /** @param {string} code @param {Record<string, any>} [params] */
  constructor(code, params = {}) {
    super(code);
    this.code = code;
    this.params = params;
  }
}

/** @param {unknown} error */
export function asProblem(error) {
  return error instanceof Problem ? error : new Problem("offline");
}
