// Draws a flow field: an arrow in each cell, or from afar the streams that they make.

import { fromBase64 } from "../format.js";
import { trace } from "../stage/strokes.js";
import { DIRECTIONS } from "../worlds/lattice.js";

const ARROW_PIXELS = 14;
const STREAM_SPACING_PIXELS = 14;

/**
 * @param {import("../worlds/lattice.js").Lattice} lattice
 * @param {Answer} answer
 * @returns {(sheet: Sheet) => void}
 */
export function flowLayer(lattice, answer) {
  const { x: left = 0, y: top = 0, width = 0, level = 0 } = answer.region ?? {};
  const directions = fromBase64(answer.directions);
  /**
   * @param {number} x
   * @param {number} y
   * @returns {number[] | undefined}
   */
  const stepAt = (x, y) =>
    x < left || x >= left + width
      ? undefined
      : DIRECTIONS[directions[(y - top) * width + x - left]];

  /**
   * @param {Sheet} sheet
   * @param {number} x
   * @param {number} y
   */
  function arrow(sheet, x, y) {
    const step = stepAt(x, y);
    if (!step) return;
    const [from, to] = [lattice.centre(x, y), lattice.centre(x + step[0], y + step[1])];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    /** @type {(turn: number, reach: number) => {x: number, y: number}} */
    const at = (turn, reach) => ({
      x: from.x + reach * Math.cos(angle + turn),
      y: from.y + reach * Math.sin(angle + turn),
    });
    trace(sheet, [at(0, -0.26), at(0, 0.26)]);
    trace(sheet, [at(-1.2, 0.18), at(0, 0.26), at(1.2, 0.18)]);
  }

  /**
   * Follows the field until it joins another stream or leaves the screen.
   * @param {Sheet} sheet
   * @param {Bounds} seen
   * @param {Uint8Array} drawn
   * @param {{x: number, y: number}} source
   */
  function stream(sheet, seen, drawn, { x, y }) {
    const turns = [];
    for (
      let last, step = stepAt(x, y);
      step && !drawn[y * lattice.width + x];
      step = stepAt(x, y)
    ) {
      if (x < seen.left || y < seen.top || x >= seen.right || y >= seen.bottom) break;
      drawn[y * lattice.width + x] = 1;
      if (step !== last || lattice.hex) turns.push(lattice.centre(x, y));
      last = step;
      x += step[0];
      y += step[1];
    }
    if (turns.length > 0) trace(sheet, [...turns, lattice.centre(x, y)]);
  }

  return (sheet) => {
    if (sheet.level !== level) return;
    const { pen, camera } = sheet;
    const seen = lattice.window(camera);
    const close = camera.scale >= ARROW_PIXELS;
    const stride = close ? 1 : Math.ceil(STREAM_SPACING_PIXELS / camera.scale);
    const drawn = new Uint8Array(close ? 0 : lattice.width * lattice.height);
    pen.strokeStyle = sheet.theme.flow;
    pen.globalAlpha = 0.7;
    pen.lineWidth = close ? 1.4 : 1;
    for (let y = seen.top - (seen.top % stride); y < seen.bottom; y += stride) {
      pen.beginPath();
      for (let x = seen.left - (seen.left % stride); x < seen.right; x += stride) {
        if (close) arrow(sheet, x, y);
        else stream(sheet, seen, drawn, { x, y });
      }
      pen.stroke();
    }
  };
}
