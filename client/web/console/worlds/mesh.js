import { fromBase64, number } from "../format.js";
import { boundsOf, drawLinks, spotsBetween, trace } from "../stage/strokes.js";
import { css } from "../stage/theme.js";
import { describeTerrain, terrainColours, terrainCosts } from "./terrain.js";

// A mesh is seen from above, and can be cut open at this many heights to show the floors below.
const CUTS = 24;

/**
 * @typedef {object} Polygon
 * @property {number} index
 * @property {{x: number, y: number, height: number}[]} corners
 * @property {Bounds} bounds
 * @property {number} height Of its lowest corner.
 */

/** @implements {World} */
export class MeshWorld {
  /** @type {World["kind"]} */
  kind = "mesh";
  snapsToEdges = false;
  note = "";
  /** Lowest first. @type {Polygon[]} */
  #polygons = [];
  #mesh;
  #terrain;
  #zIsUp;
  #heights;

  /** @param {Mesh} mesh */
  constructor(mesh) {
    this.#mesh = mesh;
    this.movement = mesh.movement;
    this.#zIsUp = mesh.up === "UP_Z";
    const vertices = mesh.x.map((x, i) => this.#fromPoint({ x, y: mesh.y[i], z: mesh.z[i] }));
    for (let first = 0, index = 0; first < mesh.corners.length; index++) {
      const end = first + (mesh.cornerCounts?.[index] ?? 3);
      const corners = mesh.corners.slice(first, end).map((vertex) => vertices[vertex]);
      const bounds = boundsOf(
        corners.map(({ x }) => x),
        corners.map(({ y }) => y),
      );
      const height = corners.reduce((least, corner) => Math.min(least, corner.height), Infinity);
      this.#polygons.push({ index, corners, bounds, height });
      first = end;
    }
    this.#polygons.sort((a, b) => a.height - b.height);
    this.size = this.#polygons.length;
    this.#terrain = mesh.terrain ? fromBase64(mesh.terrain) : new Uint8Array(this.size);
    this.bounds = boundsOf(
      vertices.map(({ x }) => x),
      vertices.map(({ y }) => y),
    );
    const lowest = this.#polygons[0]?.height ?? 0;
    this.#heights = { lowest, range: (this.#polygons.at(-1)?.height ?? 0) - lowest };
    this.levels = this.#heights.range > 0 ? CUTS : 1;
    this.firstLevel = this.levels - 1;
  }

  /** @type {World["levelName"]} */
  levelName(level) {
    if (level === this.firstLevel) return "All heights";
    return `Below ${number(this.#heights.lowest + (this.#heights.range * (level + 1)) / CUTS)}`;
  }

  /** @type {World["isVisible"]} */
  isVisible(spot, level) {
    return spot.level <= level;
  }

  /** @type {World["draw"]} */
  draw(sheet, movement) {
    const { pen, camera, theme, level } = sheet;
    const colours = terrainColours(theme, terrainCosts(this.movement, movement));
    const { left, top, right, bottom } = camera.visible();
    const styles = Array.from(colours, css);
    pen.strokeStyle = theme.meshSeam;
    pen.lineWidth = 0.75;
    for (const { index, corners, bounds, height } of this.#polygons) {
      if (this.#levelOf(height) > level) break;
      if (
        bounds.right < left ||
        bounds.left > right ||
        bounds.bottom < top ||
        bounds.top > bottom
      ) {
        continue;
      }
      pen.beginPath();
      trace(sheet, corners);
      pen.closePath();
      pen.fillStyle = styles[this.#terrain[index]];
      pen.fill();
      pen.fillStyle = `rgb(0 168 200 / ${0.14 + (0.4 * this.#levelOf(height)) / CUTS})`; // By height.
      pen.fill();
      pen.stroke();
    }
    pen.fillStyle = theme.danger;
    for (const { outline } of this.#mesh.obstacles ?? []) {
      pen.beginPath();
      trace(
        sheet,
        outline.map((point) => this.#fromPoint(point)),
      );
      pen.fill();
    }
    drawLinks(sheet, this, this.#mesh.links ?? []);
  }

  /** @type {World["highlight"]} */
  highlight(sheet, spot) {
    sheet.pen.beginPath();
    trace(sheet, this.#surfaceAt(spot)?.polygon.corners ?? []);
    sheet.pen.closePath();
    sheet.pen.stroke();
  }

  /** @type {World["describe"]} */
  describe(spot, movement) {
    const index = this.#surfaceAt(spot)?.polygon.index;
    if (index === undefined) return "";
    const { x, y, z } = this.placeAt(spot).point ?? {};
    const terrain = describeTerrain(this.#terrain[index], terrainCosts(this.movement, movement));
    return `${x},${y},${z} · polygon ${index} · ${terrain}`;
  }

  /** @type {World["placeAt"]} */
  placeAt(spot) {
    return this.#toPlace(spot, this.#surfaceAt(spot)?.height ?? this.#nearest(spot)?.height ?? 0);
  }

  /** @type {World["spotOf"]} */
  spotOf({ point = {} }) {
    const { x, y, height } = this.#fromPoint(point);
    return { x, y, level: this.#levelOf(height) };
  }

  /** @type {World["spotsOf"]} */
  spotsOf({ worldX = [], worldY = [], worldZ = [] }) {
    return worldX.map((x, i) => this.spotOf({ point: { x, y: worldY[i], z: worldZ[i] } }));
  }

  /** @type {World["step"]} */
  step(place, dx, dy, pixel) {
    const { x, y, level } = this.spotOf(place);
    return this.placeAt({ x: x + 8 * dx * pixel, y: y + 8 * dy * pixel, level: level + 1 });
  }

  /** @type {World["openPlaceNear"]} */
  openPlaceNear(spot) {
    const centre = this.#nearest(spot);
    return centre && this.#toPlace(centre, centre.height);
  }

  /** @type {World["paint"]} */
  paint(from, to, { terrain, pixel }) {
    return spotsBetween(from, to, 3 * pixel).flatMap((spot) => {
      const polygon = this.#surfaceAt(spot)?.polygon.index;
      if (polygon === undefined || this.#terrain[polygon] === terrain) return [];
      this.#terrain[polygon] = terrain;
      return [{ polygon: { polygon, terrain } }];
    });
  }

  /**
   * The highest surface there, of those that the cut leaves.
   * @param {Spot} spot
   */
  #surfaceAt({ x, y, level }) {
    for (let i = this.size - 1; i >= 0; i--) {
      const polygon = this.#polygons[i];
      const { bounds, corners } = polygon;
      if (x < bounds.left || x > bounds.right || y < bounds.top || y > bounds.bottom) continue;
      if (this.#levelOf(polygon.height) > level) continue;
      for (let corner = 2; corner < corners.length; corner++) {
        const [a, b, c] = [corners[0], corners[corner - 1], corners[corner]];
        const area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        const ofB = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) / area;
        const ofC = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) / area;
        if (ofB >= 0 && ofC >= 0 && ofB + ofC <= 1) {
          return {
            polygon,
            height: a.height + ofB * (b.height - a.height) + ofC * (c.height - a.height),
          };
        }
      }
    }
    return undefined;
  }

  /**
   * The centre of the nearest open polygon.
   * @param {Spot} spot
   */
  #nearest(spot) {
    const costs = terrainCosts(this.movement);
    let nearest;
    let least = Infinity;
    for (const { index, corners, bounds, height } of this.#polygons) {
      if (this.#levelOf(height) > spot.level) break;
      const dx = (bounds.left + bounds.right) / 2 - spot.x;
      const dy = (bounds.top + bounds.bottom) / 2 - spot.y;
      if (dx * dx + dy * dy < least && costs[this.#terrain[index]] < Infinity) {
        [nearest, least] = [corners, dx * dx + dy * dy];
      }
    }
    const corners = nearest;
    if (!corners) return undefined;
    /** @param {"x" | "y" | "height"} axis */
    const mean = (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
    return { x: mean("x"), y: mean("y"), height: mean("height") };
  }

  /** @param {number} height */
  #levelOf(height) {
    const share = (height - this.#heights.lowest) / (this.#heights.range || Infinity);
    return Math.max(0, Math.min(Math.floor(share * CUTS), this.levels - 1));
  }

  /** @param {Point} point */
  #fromPoint({ x = 0, y = 0, z = 0 }) {
    return this.#zIsUp ? { x, y: -y, height: z } : { x, y: z, height: y };
  }

  /**
   * @param {{x: number, y: number}} spot
   * @param {number} height
   * @returns {Place}
   */
  #toPlace(spot, height) {
    const exact = this.#zIsUp ? [spot.x, -spot.y, height] : [spot.x, height, spot.y];
    const [x, y, z] = exact.map((value) => Number(value.toFixed(3)));
    return { point: { x, y, z } };
  }
}
