import { drawPixels, trace } from "../stage/strokes.js";
import { css } from "../stage/theme.js";

const ROOT_3 = Math.sqrt(3);
const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) => [
  Math.sin((corner * Math.PI) / 3) / ROOT_3,
  Math.cos((corner * Math.PI) / 3) / ROOT_3,
]);
const SQUARE = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
// Smaller hexagons are drawn as bricks.
const LEAST_HEXAGON_PIXELS = 9;

/** The changes of x and y, by a flow field's numbers. */
export const DIRECTIONS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

/** Where the squares or hexagons of one level lie in the plan. Neighbours' centres are 1 apart. */
export class Lattice {
  /** @param {Grid} grid */
  constructor({ width, height, layout = "" }) {
    this.width = width;
    this.height = height;
    this.hex = layout.includes("HEX");
    this.byColumns = layout.includes("COLUMNS");
    this.shiftedParity = layout.includes("ODD") ? 1 : 0;
    this.pitchX = this.hex && this.byColumns ? ROOT_3 / 2 : 1;
    this.pitchY = this.hex && !this.byColumns ? ROOT_3 / 2 : 1;
    const margin = this.hex ? 0.5 : 0;
    const [right, bottom] = [width * this.pitchX + margin, height * this.pitchY + margin];
    this.bounds = { left: 0, top: 0, right, bottom };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  centre(x, y) {
    if (!this.hex) return { x: x + 0.5, y: y + 0.5 };
    const [along, line] = this.byColumns ? [y, x] : [x, y];
    const a = along + ((line & 1) === this.shiftedParity ? 1 : 0.5);
    const b = (line * ROOT_3) / 2 + 1 / ROOT_3;
    return this.byColumns ? { x: b, y: a } : { x: a, y: b };
  }

  /**
   * May lie outside the map.
   * @param {{x: number, y: number}} spot
   */
  cellAt(spot) {
    const guess = { x: Math.floor(spot.x / this.pitchX), y: Math.floor(spot.y / this.pitchY) };
    if (!this.hex) return guess;
    /** @param {{x: number, y: number}} cell */
    const distance = (cell) => {
      const { x, y } = this.centre(cell.x, cell.y);
      return Math.hypot(x - spot.x, y - spot.y);
    };
    return DIRECTIONS.map(([dx, dy]) => ({ x: guess.x + dx, y: guess.y + dy })).reduce(
      (best, cell) => (distance(cell) < distance(best) ? cell : best),
      guess,
    );
  }

  /** @param {{x: number, y: number}} cell */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {{x: number, y: number}} cell */
  clamp({ x, y }) {
    return {
      x: Math.max(0, Math.min(x, this.width - 1)),
      y: Math.max(0, Math.min(y, this.height - 1)),
    };
  }

  /**
   * The cells on the screen: from `left` and `top`, up to but not including `right` and `bottom`.
   * @param {Sheet["camera"]} camera
   * @returns {Bounds}
   */
  window(camera) {
    const { left, top, right, bottom } = camera.visible();
    return {
      left: Math.max(0, Math.floor(left / this.pitchX) - 1),
      top: Math.max(0, Math.floor(top / this.pitchY) - 1),
      right: Math.min(this.width, Math.ceil(right / this.pitchX) + 1),
      bottom: Math.min(this.height, Math.ceil(bottom / this.pitchY) + 1),
    };
  }

  /**
   * Adds a cell's outline to the pen's path.
   * @param {Sheet} sheet
   * @param {number} x
   * @param {number} y
   */
  outline(sheet, x, y, size = 1) {
    const centre = this.centre(x, y);
    const corners = (this.hex ? HEXAGON : SQUARE).map(([a, b]) => ({
      x: centre.x + (this.byColumns ? b : a) * size,
      y: centre.y + (this.byColumns ? a : b) * size,
    }));
    trace(sheet, [...corners, corners[0]]);
  }

  /**
   * Colours the cells on the screen, in a time that depends on the screen's size, not the map's.
   * @param {Sheet} sheet
   * @param {Uint8Array} values One for each cell of the level.
   * @param {Uint32Array} colours By value.
   */
  fill(sheet, values, colours) {
    if (this.hex && sheet.camera.scale >= LEAST_HEXAGON_PIXELS) {
      this.#fillHexagons(sheet, values, colours);
    } else {
      this.#fillPixels(sheet, values, colours);
    }
  }

  /**
   * @param {Sheet} sheet
   * @param {Uint8Array} values
   * @param {Uint32Array} colours
   */
  #fillHexagons(sheet, values, colours) {
    const { pen, camera } = sheet;
    const { left, top, right, bottom } = this.window(camera);
    const styles = Array.from(colours, css);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const value = values[y * this.width + x];
        if (colours[value] === 0) continue;
        pen.fillStyle = styles[value];
        pen.beginPath();
        this.outline(sheet, x, y, 1 - 0.6 / camera.scale);
        pen.fill();
      }
    }
  }

  /**
   * @param {Sheet} sheet
   * @param {Uint8Array} values
   * @param {Uint32Array} colours
   */
  #fillPixels({ pen, camera }, values, colours) {
    const { width, height, pitchX, pitchY } = this;
    const seen = this.window(camera);
    // A pixel stands for `stride` cells each way, and always the same ones, or panning would shimmer.
    const stride = Math.max(1, Math.round(1 / camera.scale));
    const left = seen.left - (seen.left % stride);
    const top = seen.top - (seen.top % stride);
    const columns = Math.ceil((seen.right - left) / stride);
    const rows = Math.ceil((seen.bottom - top) / stride);
    const origin = this.centre(0, 0);
    const [dx, dy] = [Math.min(origin.x, 0.75) - pitchX / 2, Math.min(origin.y, 0.75) - pitchY / 2];
    /** @type {[number, number, number, number]} */
    const area = [
      camera.screenX(left * pitchX + dx),
      camera.screenY(top * pitchY + dy),
      columns * stride * pitchX * camera.scale,
      rows * stride * pitchY * camera.scale,
    ];
    const quarters = colours.map((colour) => (colour >>> 2) & 0x3f3f3f3f);
    const half = stride >> 1;
    drawPixels(pen, [columns, rows], area, (pixels) => {
      for (let row = 0, pixel = 0; row < rows; row++) {
        const upper = (top + row * stride) * width;
        const lower = Math.min(top + row * stride + half, height - 1) * width;
        for (let column = 0; column < columns; column++) {
          const x = left + column * stride;
          const beside = Math.min(x + half, width - 1);
          pixels[pixel++] =
            half === 0
              ? colours[values[upper + x]]
              : quarters[values[upper + x]] +
                quarters[values[upper + beside]] +
                quarters[values[lower + x]] +
                quarters[values[lower + beside]];
        }
      }
    });
  }
}
