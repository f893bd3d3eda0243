// A request as text: what people paste in, and the curl command that they take away.

import { pathOfQuestion, token } from "../gateway.js";
import { isMethod } from "./requests.js";

/**
 * Protobuf's JSON allows map_id as well as mapId.
 * @param {string} _key
 * @param {unknown} value
 */
function inCamelCase(_key, value) {
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()),
      field,
    ]),
  );
}

/**
 * @param {string} text A request's JSON, a curl command, or a line of the log in either format.
 * @param {string} method Unless the text names another.
 * @returns {{method: string, request: Question, version?: string}}
 */
export function parseRequest(text, method) {
  const isJsonLog = /^\s*\{.*"message"\s*:.*request=/s.test(text);
  /** @type {string} */
  const line = isJsonLog ? JSON.parse(text).message : text;
  const [open, close] = [line.indexOf("{"), line.lastIndexOf("}")];
  if (open < 0) {
    const tooLong = line.includes("too long to log");
    throw new Error(tooLong ? "the log has only this request's size" : "there is no JSON in it");
  }
  const named =
    /(?:rpc=|Service\/)(\w+)/.exec(line.slice(0, open) + line.slice(close))?.[1] ?? method;
  if (!isMethod(named)) throw new Error(`the console does not run ${named}`);
  const request = JSON.parse(line.slice(open, close + 1), inCamelCase);
  return { method: named, request, version: /map_version=(\d+)/.exec(line)?.[1] };
}

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * The token stays out of it, since the command may be passed round.
 * @param {string} method
 * @param {Question} request
 */
export function asCurl(method, request) {
  return [
    `curl ${quoted(new URL(pathOfQuestion(method), location.href).href)}`,
    "-H 'Content-Type: application/json'",
    ...(token() ? ['-H "Authorization: Bearer $PATHFINDER_TOKEN"'] : []),
    `-d ${quoted(JSON.stringify(request))}`,
  ].join(" \\\n  ");
}
