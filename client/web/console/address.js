// The view, as it is kept in the URL's fragment.

import { isMethod } from "./questions/requests.js";

/**
 * @typedef {object} View
 * @property {string} mapId
 * @property {string} [method]
 * @property {Question} [request]
 * @property {number[]} [camera] The centre's x and y, and the scale.
 * @property {number} [level]
 */

/** @returns {View} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {View} */
  const view = { mapId: fields.get("map") ?? "" };
  const camera = (fields.get("view") ?? "").split(",").map(Number);
  if (camera.length === 3 && camera.every(Number.isFinite) && camera[2] > 0) view.camera = camera;
  if (/^\d+$/.test(fields.get("level") ?? "")) view.level = Number(fields.get("level"));
  const method = fields.get("rpc") ?? "";
  try {
    const request = JSON.parse(fields.get("request") ?? "");
    if (isMethod(method) && request.constructor === Object) return { ...view, method, request };
  } catch {
    // A link that was cut short still opens its map.
  }
  return view;
}

/** @param {Required<View>} view */
export function writeAddress({ mapId, method, request, camera, level }) {
  const fields = new URLSearchParams({
    map: mapId,
    view: camera.map((value) => Number(value.toPrecision(9))).join(),
    level: String(level),
    rpc: method,
    request: JSON.stringify({ ...request, mapId: undefined }),
  });
  // Back leads to the map before, not through every move on this one.
  const earlier = readAddress().mapId;
  history[earlier && earlier !== mapId ? "pushState" : "replaceState"](null, "", `#${fields}`);
}
