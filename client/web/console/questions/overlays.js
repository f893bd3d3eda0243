// Draws the question and its answer over the map.

import { circle, trace } from "../stage/strokes.js";
import { GridWorld } from "../worlds/grid.js";
import { flowLayer } from "./flow.js";

/**
 * Solid where it is walked in view, and dotted along links and on other levels.
 * @param {Sheet} sheet
 * @param {World} world
 * @param {{spots: Spot[], links: Set<number>}} line
 */
function drawPath(sheet, world, { spots, links }) {
  const { pen, theme, level } = sheet;
  /** @param {boolean} solid */
  const traceSteps = (solid) => {
    pen.beginPath();
    for (let i = 0, first = 0; i < spots.length; i++) {
      const [from, to] = [spots[i], spots[i + 1]];
      const walked =
        to && !links.has(i) && world.isVisible(from, level) && world.isVisible(to, level);
      if (to && walked === solid) continue;
      if (i > first) trace(sheet, spots.slice(first, i + 1));
      first = i + 1;
    }
  };
  traceSteps(false);
  pen.setLineDash([0.1, 7]);
  pen.strokeStyle = theme.path;
  pen.lineWidth = 2.5;
  pen.globalAlpha = 0.55;
  pen.stroke();
  pen.globalAlpha = 1;
  pen.setLineDash([]);
  traceSteps(true);
  pen.strokeStyle = theme.casing;
  pen.lineWidth = 8;
  pen.stroke();
  pen.strokeStyle = theme.path;
  pen.lineWidth = 4;
  pen.stroke();
}

/**
 * @param {Sheet} sheet
 * @param {GridWorld} world
 * @param {(Rect | undefined)[]} rects
 * @param {number} opacity
 */
function drawRects({ pen, camera, theme, level }, { lattice }, rects, opacity) {
  const [across, down] = [lattice.pitchX, lattice.pitchY];
  pen.fillStyle = theme.danger;
  pen.globalAlpha = opacity;
  for (const rect of rects) {
    const { x = 0, y = 0, width = 0, height = 0, level: own = 0 } = rect ?? {};
    if (own !== level) continue;
    const [left, top] = [camera.screenX(x * across), camera.screenY(y * down)];
    pen.fillRect(left, top, width * across * camera.scale, height * down * camera.scale);
  }
}

/**
 * @param {World} world
 * @param {string} method
 * @param {Answer} answer
 */
function coverOf(world, method, answer) {
  if (method === "GetReachable") return world.shade?.(answer);
  if (method === "GetFlowField" && world instanceof GridWorld)
    return flowLayer(world.lattice, answer);
  return undefined;
}

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("./inquiry.js").Inquiry} inquiry
 */
export function addOverlays(stage, inquiry) {
  /** @type {((sheet: Sheet) => void) | undefined} */
  let cover;
  /** @type {{spots: Spot[], links: Set<number>}[]} */
  let lines = [];
  let ground = "";

  inquiry.addEventListener("request", () => {
    const { movement, avoid, penalties } = inquiry.request;
    const before = ground;
    ground = JSON.stringify([movement, avoid, penalties]);
    if (ground !== before) stage.redrawScene();
    stage.redrawMarks();
  });
  inquiry.addEventListener("answer", () => {
    const { world } = stage;
    const { answer = {}, method } = inquiry;
    const covered = cover;
    cover = world && inquiry.answer && coverOf(world, method, answer);
    lines = [answer, ...(answer.members ?? [])].flatMap(({ path }) =>
      path && world ? [{ spots: world.spotsOf(path), links: new Set(path.linkSteps) }] : [],
    );
    if (cover || covered) stage.redrawScene();
    stage.redrawMarks();
  });

  stage.sceneLayers.push(
    (sheet) => stage.world?.draw(sheet, inquiry.request.movement),
    (sheet) => cover?.(sheet),
    (sheet) => {
      if (!(stage.world instanceof GridWorld)) return;
      const { avoid = [], penalties = [] } = inquiry.request;
      drawRects(sheet, stage.world, [avoid].flat(), 0.6);
      drawRects(
        sheet,
        stage.world,
        [penalties].flat().map((penalty) => penalty?.region),
        0.25,
      );
    },
  );
  stage.markLayers.push((sheet) => {
    const { world } = stage;
    if (!world) return;
    for (const line of lines) drawPath(sheet, world, line);
    sheet.pen.fillStyle = sheet.theme.path;
    sheet.pen.beginPath();
    for (const spot of (inquiry.answer?.places ?? []).map((place) => world.spotOf(place))) {
      if (world.isVisible(spot, sheet.level)) circle(sheet, spot, 3);
    }
    sheet.pen.fill();
  });
}
