// Calls to the gateway, and what they show of the link to the server.

export class CallError extends Error {
  /**
   * @param {string} code Connect's, or "no_gateway".
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export const hasCode = (error, ...codes) =>
  error instanceof CallError && codes.includes(error.code);

/** Fires "refused", with the error as its detail, when a call needs another token. */
export const access = new EventTarget();

export const token = () => sessionStorage.getItem("token") ?? "";

/** @param {string} value */
export function setToken(value) {
  sessionStorage.setItem("token", value);
  access.dispatchEvent(new Event("token"));
}

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, headers, body, signal) {
  const sent = token();
  if (sent) headers.Authorization = `Bearer ${sent}`;
  let response;
  let reply;
  try {
    response = await fetch(path, { method: "POST", headers, body, signal });
    reply = await response.json();
  } catch {
    if (signal?.aborted) throw new CallError("canceled", "cancelled");
    if (response && !response.ok)
      throw new CallError("unavailable", `a proxy answered ${response.status}`);
    throw new CallError("no_gateway", "pathfinder web does not answer");
  }
  if (response.ok) return reply;
  const error = new CallError(reply.code, reply.message);
  if (hasCode(error, "unauthenticated", "permission_denied") && sent === token()) {
    access.dispatchEvent(new CustomEvent("refused", { detail: error }));
  }
  throw error;
}

/** @param {string} method */
export const pathOfQuestion = (method) => `pathfinder.v1.PathService/${method}`;

/**
 * @param {string} method Of PathService, which changes nothing.
 * @param {Question} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export function ask(method, request, signal) {
  const headers = { "Content-Type": "application/json" };
  return post(pathOfQuestion(method), headers, JSON.stringify(request), signal);
}

/**
 * @template {keyof MapResponses} Method
 * @param {Method} method
 * @param {object} request
 * @returns {Promise<MapResponses[Method]>}
 */
export function callMaps(method, request) {
  const headers = { "Content-Type": "application/json" };
  return post(`pathfinder.v1.MapService/${method}`, headers, JSON.stringify(request));
}

/**
 * Has the gateway read files as `pathfinder upload` does.
 * @param {File[]} files
 * @param {{id: string, map: string, replace: boolean}} target No `map` means all the files.
 * @returns {Promise<{mapId: string, summary: string, warnings: string[]}>}
 */
export function uploadFiles(files, { id, map, replace }) {
  const query = [
    ["id", id],
    ["map", map],
    ["replace", replace ? "1" : "0"],
    ...files.map((file) => ["file", `${file.size}:${file.name}`]),
  ].map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const headers = { "Content-Type": "application/octet-stream" };
  return post(`console/upload?${query.join("&")}`, headers, new Blob(files));
}
