import { fromBase64 } from "../format.js";
import { drawLinks, spotsBetween, trace } from "../stage/strokes.js";
import { DIRECTIONS, Lattice } from "./lattice.js";
import { describeTerrain, shadeColours, shadeOf, terrainColours, terrainCosts } from "./terrain.js";

// Seams and barred steps need cells this large.
const DETAIL_PIXELS = 12;

/** @implements {World} */
export class GridWorld {
  firstLevel = 0;
  snapsToEdges = false;
  note = "";
  #cells;
  #barred;
  #links;
  #frame;

  /** @param {Grid} grid */
  constructor(grid) {
    this.lattice = new Lattice(grid);
    /** @type {World["kind"]} */
    this.kind = this.lattice.hex ? "hex" : "grid";
    this.bounds = this.lattice.bounds;
    this.levels = grid.levels || 1;
    this.#cells = fromBase64(grid.cells);
    this.#barred = fromBase64(grid.barred);
    this.#links = grid.links ?? [];
    this.movement = grid.movement;
    this.#frame = grid.frame ?? {};
    this.size = this.#cells.length;
  }

  /** @type {World["levelName"]} */
  levelName(level) {
    return `Level ${level}`;
  }

  /** @type {World["isVisible"]} */
  isVisible(spot, level) {
    return spot.level === level;
  }

  /** @type {World["draw"]} */
  draw(sheet, movement) {
    const colours = terrainColours(sheet.theme, terrainCosts(this.movement, movement));
    this.lattice.fill(sheet, this.#cells.subarray(this.#index(0, 0, sheet.level)), colours);
    if (sheet.camera.scale >= DETAIL_PIXELS) {
      if (!this.lattice.hex) this.#drawSeams(sheet);
      if (this.#barred.length > 0) this.#drawBarredSteps(sheet);
    }
    drawLinks(sheet, this, this.#links);
  }

  /** @type {NonNullable<World["shade"]>} */
  shade({ x = [], y = [], levels = [], costs = [] }) {
    const shades = new Uint8Array(this.size);
    const shade = shadeOf(costs);
    for (let i = 0; i < x.length; i++) shades[this.#index(x[i], y[i], levels[i] ?? 0)] = shade(i);
    return (sheet) => {
      const ofLevel = shades.subarray(this.#index(0, 0, sheet.level));
      this.lattice.fill(sheet, ofLevel, shadeColours(sheet.theme, 176));
    };
  }

  /** @type {World["highlight"]} */
  highlight(sheet, spot) {
    const { x, y } = this.lattice.cellAt(spot);
    sheet.pen.beginPath();
    this.lattice.outline(sheet, x, y);
    sheet.pen.stroke();
  }

  /** @type {World["describe"]} */
  describe(spot, movement) {
    const { x, y } = this.lattice.cellAt(spot);
    if (!this.lattice.contains({ x, y })) return "";
    const index = this.#index(x, y, spot.level);
    /** @param {Place} place */
    const isHere = ({ cell, level = 0 }) =>
      this.#index(cell?.x ?? 0, cell?.y ?? 0, level) === index;
    const link = this.#links.find(({ start, end }) => isHere(start) || isHere(end));
    return [
      this.#name({ cell: { x, y }, level: spot.level }),
      describeTerrain(this.#cells[index], terrainCosts(this.movement, movement)),
      this.#barred[index] ? `barred ${this.#barred[index].toString(2).padStart(8, "0")}` : "",
      link
        ? `link ${link.id ?? 0}: ${this.#name(link.start)} ${link.twoWay ? "↔" : "→"} ${this.#name(link.end)}`
        : "",
    ]
      .filter(Boolean)
      .join(" · ");
  }

  /** @type {World["placeAt"]} */
  placeAt(spot) {
    return this.#place(this.lattice.cellAt(spot), spot.level);
  }

  /** @type {World["spotOf"]} */
  spotOf({ cell, point, level = 0 }) {
    if (!point)
      return { ...this.lattice.centre(Number(cell?.x ?? 0), Number(cell?.y ?? 0)), level };
    const { origin, cellSize, yaw = 0, yScale } = this.#frame;
    const x = ((point.x ?? 0) - (origin?.x ?? 0)) / (cellSize || 1);
    const y = ((point.y ?? 0) - (origin?.y ?? 0)) / (cellSize || 1);
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    return { x: x * cos + y * sin, y: (y * cos - x * sin) / (yScale || 1), level };
  }

  /** @type {World["spotsOf"]} */
  spotsOf({ x = [], y = [], levels = [] }) {
    return x.map((column, i) => ({ ...this.lattice.centre(column, y[i]), level: levels[i] ?? 0 }));
  }

  /** @type {World["step"]} */
  step(place, dx, dy) {
    const { x, y } = this.lattice.cellAt(this.spotOf(place));
    return this.#place({ x: x + dx, y: y + dy }, place.level ?? 0);
  }

  /** @type {World["openPlaceNear"]} */
  openPlaceNear(spot) {
    const { width, height } = this.lattice;
    const costs = terrainCosts(this.movement);
    const { x, y } = this.lattice.clamp(this.lattice.cellAt(spot));
    for (let i = 0, first = this.#index(x, y, spot.level); i < this.size; i++) {
      const index = (first + i) % this.size;
      if (costs[this.#cells[index]] === Infinity) continue;
      const row = Math.floor(index / width);
      return this.#place({ x: index % width, y: row % height }, Math.floor(row / height));
    }
    return undefined;
  }

  /** @type {World["paint"]} */
  paint(from, to, { terrain, size }) {
    /** @type {Edit[]} */
    const edits = [];
    let last = this.lattice.cellAt(from);
    for (const spot of spotsBetween(from, to, 0.5)) {
      const cell = this.lattice.cellAt(spot);
      // Through a cell beside both, so that a thin wall has no gap at a corner.
      const stops = this.lattice.hex ? [cell] : [{ x: cell.x, y: last.y }, cell];
      for (const stop of stops) edits.push(...this.#stamp(stop, size, to.level, terrain));
      last = cell;
    }
    return edits;
  }

  /**
   * Fills a square, and gives an edit for each run of cells that this changes.
   * @param {{x: number, y: number}} centre
   * @param {number} size
   * @param {number} level
   * @param {number} terrain
   */
  #stamp(centre, size, level, terrain) {
    const [left, top] = [centre.x - (size >> 1), centre.y - (size >> 1)];
    /** @type {{region: Required<Rect>, terrain: number}[]} */
    const edits = [];
    for (let y = top; y < top + size; y++) {
      for (let x = left; x < left + size; x++) {
        const index = this.#index(x, y, level);
        if (!this.lattice.contains({ x, y }) || this.#cells[index] === terrain) continue;
        this.#cells[index] = terrain;
        const run = edits.at(-1)?.region;
        if (run?.y === y && run.x + run.width === x) run.width++;
        else edits.push({ region: { x, y, width: 1, height: 1, level }, terrain });
      }
    }
    return edits;
  }

  /** @param {Sheet} sheet */
  #drawSeams(sheet) {
    const { pen, camera, theme } = sheet;
    const { left, top, right, bottom } = this.lattice.window(camera);
    const [x0, y0] = [camera.screenX(left), camera.screenY(top)];
    const [width, height] = [(right - left) * camera.scale, (bottom - top) * camera.scale];
    pen.fillStyle = theme.seam;
    for (let x = left + 1; x < right; x++) pen.fillRect(camera.screenX(x) - 0.5, y0, 1, height);
    for (let y = top + 1; y < bottom; y++) pen.fillRect(x0, camera.screenY(y) - 0.5, width, 1);
  }

  /**
   * A bar just inside each side by which a cell cannot be left.
   * @param {Sheet} sheet
   */
  #drawBarredSteps(sheet) {
    const { left, top, right, bottom } = this.lattice.window(sheet.camera);
    sheet.pen.beginPath();
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const bits = this.#barred[this.#index(x, y, sheet.level)];
        if (bits === 0) continue;
        const from = this.lattice.centre(x, y);
        DIRECTIONS.forEach(([dx, dy], direction) => {
          const to = this.lattice.centre(x + dx, y + dy);
          const [ux, uy] = [to.x - from.x, to.y - from.y];
          if (!(bits & (1 << direction)) || Math.hypot(ux, uy) > 1.01) return;
          /** @param {number} side */
          const end = (side) => ({
            x: from.x + 0.42 * ux - side * uy,
            y: from.y + 0.42 * uy + side * ux,
          });
          trace(sheet, [end(-0.3), end(0.3)]);
        });
      }
    }
    sheet.pen.strokeStyle = sheet.theme.danger;
    sheet.pen.lineWidth = 2;
    sheet.pen.stroke();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} level
   */
  #index(x, y, level) {
    return (level * this.lattice.height + y) * this.lattice.width + x;
  }

  /**
   * @param {{x: number, y: number}} cell
   * @param {number} level
   * @returns {Place}
   */
  #place(cell, level) {
    return { cell: this.lattice.clamp(cell), ...(level > 0 && { level }) };
  }

  /** @param {Place} place */
  #name({ cell, level = 0 }) {
    return `${cell?.x ?? 0},${cell?.y ?? 0}${this.levels > 1 ? `@${level}` : ""}`;
  }
}
