// Joins the console's parts, and moves them from one map to another.

import { readAddress, writeAddress } from "./address.js";
import { element, setText } from "./dom.js";
import { messageOf } from "./format.js";
import { access, hasCode } from "./gateway.js";
import { LiveMap } from "./live_map.js";
import { addAnswerCard } from "./panels/answer.js";
import { MapList } from "./panels/maps.js";
import { addMethods } from "./panels/methods.js";
import { addOptions } from "./panels/options.js";
import { Painter } from "./panels/paint.js";
import { addRequestPanel } from "./panels/request.js";
import { addStatus } from "./panels/status.js";
import { addTokenDialog } from "./panels/token.js";
import { addUploads } from "./panels/upload.js";
import { addFleetPlayer } from "./questions/fleet.js";
import { Inquiry } from "./questions/inquiry.js";
import { addOverlays } from "./questions/overlays.js";
import { chooseEnds, endsOf } from "./questions/requests.js";
import { addSamples } from "./samples/samples.js";
import { addGestures } from "./stage/gestures.js";
import { addHover } from "./stage/hover.js";
import { addPins } from "./stage/pins.js";
import { Stage } from "./stage/stage.js";
import { followTheme } from "./stage/theme.js";

const map = new LiveMap();
const stage = new Stage();
const inquiry = new Inquiry();
const list = new MapList(map, (mapId) => show({ mapId }));
const painter = new Painter(stage, map);

/** What to show once its map has arrived. @type {import("./address.js").View} */
let wanted = { mapId: "" };
let addressTimer = 0;

/** @param {import("./address.js").View} view */
function show(view) {
  clearTimeout(addressTimer);
  wanted = view;
  inquiry.pose("FindPath", {});
  if (view.mapId === map.id && map.world) arrive(map.world);
  else map.open(view.mapId);
}

/** @param {World} world */
async function arrive(world) {
  const view = wanted;
  const { method, request, camera, level } = view;
  stage.show(world);
  stage.fit();
  if (camera) [stage.camera.x, stage.camera.y, stage.camera.scale] = camera;
  if (method && request) inquiry.pose(method, { ...request, mapId: map.id });
  const given = endsOf(request ?? {});
  const [start, goal] = ["S", "G"].map(
    (letter) => given.find((end) => end.letter === letter)?.place,
  );
  const ends = start && goal ? { start, goal } : await chooseEnds(map.id, world);
  if (view !== wanted) return;
  wanted = { mapId: map.id };
  inquiry.ends = { start: start ?? ends.start, goal: goal ?? ends.goal };
  stage.setLevel(level ?? (world.firstLevel || world.spotOf(inquiry.ends.start).level));
  if (request) return;
  inquiry.request = { mapId: map.id };
  inquiry.turnTo("FindPath", world);
}

function keepAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const { method, request } = inquiry;
    const { x, y, scale } = stage.camera;
    if (!request.mapId) return;
    writeAddress({ mapId: map.id, method, request, camera: [x, y, scale], level: stage.level });
  }, 200);
}

/** @param {string} mapId */
function showNew(mapId) {
  map.open("");
  show({ mapId });
  list.refresh();
}

map.addEventListener("open", () => map.world && arrive(map.world));
map.addEventListener("world", () => {
  stage.show(map.world);
  if (!map.world || !inquiry.request.mapId) return;
  if (inquiry.request.mapId === map.id) inquiry.repeat();
  else inquiry.change({ ...inquiry.request, mapId: map.id });
});
// An answer may have come from a replica that was behind, or not at all.
map.addEventListener("info", () => {
  const { answer, error, busy } = inquiry;
  const passing = hasCode(error, "no_gateway", "unavailable", "unauthenticated", "not_found");
  const behind = answer && Number(answer.mapVersion) < Number(map.version);
  if ((passing || behind) && !busy && !map.trouble) inquiry.repeat();
});
list.addEventListener("list", () => {
  if (!map.id && list.maps?.length) show({ mapId: list.maps[0].mapId });
});
access.addEventListener("token", () => {
  list.refresh();
  map.refresh();
});
inquiry.addEventListener("request", keepAddress);
stage.addEventListener("view", keepAddress);
addEventListener("hashchange", () => show(readAddress()));
element("add-samples").addEventListener("click", () =>
  addSamples().then(showNew, (error) => setText(element("samples-note"), messageOf(error))),
);

addOverlays(stage, inquiry);
addFleetPlayer(stage, inquiry);
addPins(stage, inquiry);
addHover(stage, inquiry);
addGestures(stage, () => painter.active);
addMethods(stage, inquiry);
addOptions(stage, inquiry);
addAnswerCard(inquiry);
addRequestPanel(inquiry, (method, request) => {
  const { x, y, scale } = stage.camera;
  const mapId = String(request.mapId ?? map.id);
  const here = mapId === map.id && map.world && { camera: [x, y, scale], level: stage.level };
  show({ mapId, method, request, ...here });
});
addStatus(list, map);
addTokenDialog();
addUploads(showNew);
followTheme(element("switch-theme"), () => stage.redrawScene());

show(readAddress());
list.refresh();
