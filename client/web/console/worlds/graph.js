import { number } from "../format.js";
import { boundsOf, circle, drawPixels, spotsBetween, trace } from "../stage/strokes.js";
import { css, pack } from "../stage/theme.js";
import { layOut } from "./layout.js";
import { OPEN, shadeColours, shadeOf } from "./terrain.js";

// The canvas strokes this many edges within a frame. More are set pixel by pixel.
const MOST_STROKES = 6000;
const METRES_A_DEGREE = 111195;

/** @implements {World} */
export class GraphWorld {
  /** @type {World["kind"]} */
  kind = "graph";
  levels = 1;
  firstLevel = 0;
  /** @type {Float64Array} */
  #xs;
  /** @type {Float64Array} */
  #ys;
  #tails;
  #heads;
  #costs;
  #closed;
  #stretch;

  /**
   * @param {Graph} graph
   * @param {GraphWorld} [earlier] Lends its layout, so that an edit moves no node.
   */
  constructor(graph, earlier) {
    const { x = [], y = [], tails = [], heads = [] } = graph;
    /** @type {number} */
    this.size = graph.nodeCount ?? 0;
    this.#tails = Uint32Array.from(tails);
    this.#heads = Uint32Array.from(heads);
    this.#costs = graph.costs ?? [];
    this.#closed = new Set(graph.closedEdges);
    this.snapsToEdges = x.length > 0;
    this.note = this.snapsToEdges ? "" : "No coordinates: laid out by its costs";
    const shrink = Math.cos(((y[0] ?? 0) * Math.PI) / 180);
    this.#stretch = graph.geographic ? [METRES_A_DEGREE * shrink, -METRES_A_DEGREE] : [1, -1];
    if (this.snapsToEdges) {
      this.#xs = new Float64Array(x).map((value) => value * this.#stretch[0]);
      this.#ys = new Float64Array(y).map((value) => value * this.#stretch[1]);
    } else if (earlier && !earlier.snapsToEdges && this.#hasEdgesOf(earlier)) {
      [this.#xs, this.#ys] = [earlier.#xs, earlier.#ys];
    } else {
      [this.#xs, this.#ys] = layOut(graph);
    }
    this.bounds = boundsOf(this.#xs, this.#ys);
  }

  levelName() {
    return "";
  }

  isVisible() {
    return true;
  }

  /** @type {World["draw"]} */
  draw(sheet) {
    const { pen, camera, theme } = sheet;
    const edges = this.#edgesIn(camera.visible());
    this.#drawEdges(sheet, edges, Uint32Array.of(pack(theme.road)), () => 0);
    if (edges.length < 600) {
      pen.beginPath();
      for (const ends of [this.#tails, this.#heads]) {
        for (const edge of edges) circle(sheet, this.#node(ends[edge]), 3);
      }
      pen.fillStyle = css(pack(theme.road));
      pen.fill();
    }
    pen.beginPath();
    for (const edge of this.#closed) trace(sheet, this.#ends(edge));
    pen.strokeStyle = theme.danger;
    pen.lineWidth = 4;
    pen.stroke();
  }

  /** @type {NonNullable<World["shade"]>} */
  shade({ nodes = [], costs = [] }) {
    const shades = new Uint8Array(this.size);
    const shade = shadeOf(costs);
    for (let i = 0; i < nodes.length; i++) shades[nodes[i]] = shade(i);
    /** @param {number} edge */
    const ofEdge = (edge) => Math.min(shades[this.#tails[edge]], shades[this.#heads[edge]]);
    return (sheet) => {
      const edges = this.#edgesIn(sheet.camera.visible()).filter((edge) => ofEdge(edge) > 0);
      this.#drawEdges(sheet, edges, shadeColours(sheet.theme, 255), ofEdge, 2);
    };
  }

  /** @type {World["highlight"]} */
  highlight(sheet, spot) {
    sheet.pen.beginPath();
    circle(sheet, this.#node(this.#nearestNode(spot)), 6);
    sheet.pen.stroke();
  }

  /** @type {World["describe"]} */
  describe(spot) {
    if (this.size === 0) return "";
    const node = this.#nearestNode(spot);
    const { point } = this.placeAt(this.#node(node));
    const parts = [`node ${node}${point ? ` at ${point.x},${point.y}` : ""}`];
    for (let edge = -1; parts.length < 4; ) {
      edge = this.#tails.indexOf(node, edge + 1);
      if (edge < 0) break;
      const state = this.#closed.has(edge) ? "closed" : `cost ${number(this.#costs[edge])}`;
      parts.push(`edge ${edge} to ${this.#heads[edge]}, ${state}`);
    }
    return parts.join(" · ");
  }

  /** @type {World["placeAt"]} */
  placeAt(spot) {
    if (!this.snapsToEdges) return { node: this.#nearestNode(spot) };
    const [x, y] = [spot.x / this.#stretch[0], spot.y / this.#stretch[1]];
    return { point: { x: Number(x.toFixed(6)), y: Number(y.toFixed(6)) } };
  }

  /** @type {World["spotOf"]} */
  spotOf({ point, node = 0 }) {
    if (!point) return this.#node(node);
    return { x: (point.x ?? 0) * this.#stretch[0], y: (point.y ?? 0) * this.#stretch[1], level: 0 };
  }

  /** @type {World["spotsOf"]} */
  spotsOf({ nodes = [], worldX = [], worldY = [] }) {
    if (worldX.length === 0) return nodes.map((node) => this.#node(node));
    return worldX.map((x, i) => this.spotOf({ point: { x, y: worldY[i] } }));
  }

  /** @type {World["step"]} */
  step(place, dx, dy, pixel) {
    const { x, y } = this.spotOf(place);
    // Until another node is the nearest, where only nodes will do.
    for (let pixels = 8; pixels < 2000; pixels *= 1.5) {
      const next = this.placeAt({
        x: x + dx * pixels * pixel,
        y: y + dy * pixels * pixel,
        level: 0,
      });
      if (next.point || next.node !== place.node) return next;
    }
    return place;
  }

  /** @type {World["openPlaceNear"]} */
  openPlaceNear(spot) {
    return this.size > 0 ? this.placeAt(this.#node(this.#nearestNode(spot))) : undefined;
  }

  /** @type {World["paint"]} */
  paint(from, to, { terrain, size, pixel }) {
    const radius = (4 + 2 * size) * pixel;
    const closed = terrain !== OPEN;
    const spots = spotsBetween(from, to, radius);
    const { left, top, right, bottom } = boundsOf([from.x, to.x], [from.y, to.y]);
    const near = {
      left: left - radius,
      top: top - radius,
      right: right + radius,
      bottom: bottom + radius,
    };
    const edges = [...this.#edgesIn(near)].filter(
      (edge) =>
        this.#closed.has(edge) !== closed &&
        spots.some((spot) => this.#distance(edge, spot) <= radius),
    );
    for (const edge of edges) this.#closed[closed ? "add" : "delete"](edge);
    return edges.map((edge) => ({ edge: { edge, closed } }));
  }

  /**
   * @param {Sheet} sheet
   * @param {Uint32Array} edges
   * @param {Uint32Array} colours
   * @param {(edge: number) => number} colourOf An index of `colours`.
   */
  #drawEdges(sheet, edges, colours, colourOf, weight = 1) {
    const { pen, camera } = sheet;
    if (edges.length > MOST_STROKES) {
      const opacity = Math.min(255, weight * Math.max(48, 6e6 / edges.length));
      const size = /** @type {[number, number]} */ ([camera.width, camera.height]);
      drawPixels(pen, size, [0, 0, ...size], (pixels) => {
        for (const edge of edges)
          this.#plot(pixels, camera, edge, colours[colourOf(edge)], opacity);
      });
      return;
    }
    pen.lineWidth = (edges.length < 600 ? 2 : 1.2) * weight;
    colours.forEach((colour, index) => {
      pen.beginPath();
      for (const edge of edges) if (colourOf(edge) === index) trace(sheet, this.#ends(edge));
      pen.strokeStyle = css(colour);
      pen.stroke();
    });
  }

  /**
   * Each edge over a pixel makes it more opaque, so that dense parts stand out.
   * @param {Uint32Array} pixels
   * @param {Sheet["camera"]} camera
   * @param {number} edge
   * @param {number} colour
   * @param {number} opacity Of 255.
   */
  #plot(pixels, camera, edge, colour, opacity) {
    const { width, height } = camera;
    const x = camera.screenX(this.#xs[this.#tails[edge]]);
    const y = camera.screenY(this.#ys[this.#tails[edge]]);
    const dx = camera.screenX(this.#xs[this.#heads[edge]]) - x;
    const dy = camera.screenY(this.#ys[this.#heads[edge]]) - y;
    const steps = Math.min(4096, Math.ceil(Math.max(Math.abs(dx), Math.abs(dy))));
    for (let step = 0.5; step < steps; step++) {
      const column = Math.floor(x + (dx * step) / steps);
      const row = Math.floor(y + (dy * step) / steps);
      if (column < 0 || row < 0 || column >= width || row >= height) continue;
      const alpha = pixels[row * width + column] >>> 24;
      const more = alpha + (((255 - alpha) * opacity) >> 8);
      pixels[row * width + column] = (colour & 0xffffff) | (Math.max(more, 72) << 24);
    }
  }

  /** @param {Bounds} bounds */
  #edgesIn({ left, top, right, bottom }) {
    const [xs, ys, tails, heads] = [this.#xs, this.#ys, this.#tails, this.#heads];
    // Which sides of the bounds each node is beyond. An edge with both ends beyond one is unseen.
    const beyond = new Uint8Array(this.size);
    for (let i = 0; i < beyond.length; i++) {
      beyond[i] =
        (xs[i] < left ? 1 : xs[i] > right ? 2 : 0) | (ys[i] < top ? 4 : ys[i] > bottom ? 8 : 0);
    }
    const edges = new Uint32Array(tails.length);
    let found = 0;
    for (let edge = 0; edge < tails.length; edge++) {
      if ((beyond[tails[edge]] & beyond[heads[edge]]) === 0) edges[found++] = edge;
    }
    return edges.subarray(0, found);
  }

  /** @param {Spot} spot */
  #nearestNode({ x, y }) {
    const [xs, ys] = [this.#xs, this.#ys];
    let nearest = 0;
    let least = Infinity;
    for (let node = 0; node < xs.length; node++) {
      const squared = (xs[node] - x) * (xs[node] - x) + (ys[node] - y) * (ys[node] - y);
      if (squared < least) [nearest, least] = [node, squared];
    }
    return nearest;
  }

  /**
   * @param {number} edge
   * @param {Spot} spot
   */
  #distance(edge, { x, y }) {
    const [a, b] = this.#ends(edge);
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = Math.max(
      0,
      Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy) || 0),
    );
    return Math.hypot(a.x + along * dx - x, a.y + along * dy - y);
  }

  /** @param {GraphWorld} other */
  #hasEdgesOf(other) {
    return (
      other.size === this.size &&
      other.#tails.length === this.#tails.length &&
      this.#tails.every((tail, i) => tail === other.#tails[i] && this.#heads[i] === other.#heads[i])
    );
  }

  /** @param {number} node */
  #node(node) {
    return { x: this.#xs[node], y: this.#ys[node], level: 0 };
  }

  /** @param {number} edge */
  #ends(edge) {
    return [this.#node(this.#tails[edge]), this.#node(this.#heads[edge])];
  }
}
