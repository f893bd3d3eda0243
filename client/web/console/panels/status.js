// Says plainly what is in the way: the gateway, the server, a token, or the map itself.

import { element, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { hasCode } from "../gateway.js";

/**
 * @param {unknown} error
 * @returns {[string, string]} For the header, and for the banner.
 */
function explain(error) {
  if (!error) return ["Connected", ""];
  if (hasCode(error, "no_gateway")) {
    return ["Offline", "“pathfinder web” does not answer. The page carries on when it is back."];
  }
  if (hasCode(error, "unauthenticated"))
    return ["Locked", "The server needs a token: press Token."];
  if (hasCode(error, "unavailable", "deadline_exceeded")) {
    return ["Server away", `The server is away: ${messageOf(error)}. The page keeps trying.`];
  }
  return ["Error", messageOf(error)];
}

/**
 * @param {import("./maps.js").MapList} list
 * @param {import("../live_map.js").LiveMap} map
 */
export function addStatus(list, map) {
  function show() {
    const [state, banner] = explain(list.error);
    setText(element("link"), state);
    element("link").classList.toggle("connected", !list.error);
    const trouble = banner || map.trouble;
    setText(element("trouble"), trouble);
    element("trouble").hidden = !trouble;
    element("welcome").hidden = list.maps?.length !== 0 || Boolean(map.world || list.error);
    element("inspector").hidden = !map.id || (!map.world && Boolean(trouble));
    element("controls").hidden = !map.id;
    if (!map.world) setText(element("hover"), map.id && !trouble ? "Loading…" : "");
    document.title = map.id ? `${map.id} · Pathfinder` : "Pathfinder";
  }
  list.addEventListener("list", show);
  map.addEventListener("info", show);
}
