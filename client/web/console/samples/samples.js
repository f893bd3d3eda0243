// A map of each kind, for a server that has none.

import { toBase64 } from "../format.js";
import { callMaps, hasCode, uploadFiles } from "../gateway.js";
import { OPEN, WALL } from "../worlds/terrain.js";
import { chance, hills } from "./noise.js";

const [MEADOW, FOREST, SCREE, SHALLOWS, SEA] = [2, 4, 8, 11, 15];
const WATER_IS_BLOCKED = {
  terrain: [SHALLOWS, SEA].map((terrain) => ({ terrain, blocked: true })),
};

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} terrainAt
 */
function cellsOf(width, height, terrainAt) {
  const cells = new Uint8Array(width * height);
  return toBase64(cells.map((_, i) => terrainAt(i % width, Math.floor(i / width))));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} seed
 * @returns {Grid}
 */
function island(width, height, seed) {
  const cells = cellsOf(width, height, (x, y) => {
    const [u, v] = [x / width, y / height];
    const offshore =
      Math.hypot(2 * u - 1, 2 * v - 1) ** 4 + 1.2 * ((2 * u - 1) ** 16 + (2 * v - 1) ** 16);
    const land = hills(6 * u, 5 * v, seed) - 0.27 * offshore;
    if (land < 0.34) return land < 0.27 ? SEA : SHALLOWS;
    if (land > 0.58) return land > 0.64 ? WALL : SCREE;
    const growth = land < 0.365 ? 0 : hills(11 * u, 9 * v, seed + 50);
    return growth > 0.57 ? FOREST : growth > 0.46 ? MEADOW : OPEN;
  });
  return { width, height, cells, movement: WATER_IS_BLOCKED };
}

/** Three floors of rooms, with stairs. @returns {Grid} */
function tower() {
  const [width, height, levels, room] = [43, 31, 3, 6];
  const cells = cellsOf(width, height * levels, (x, row) => {
    const [y, level] = [row % height, Math.floor(row / height)];
    if (x === 0 || y === 0 || x === width - 1 || y === height - 1) return WALL;
    const luck = chance(
      Math.floor(x / room),
      Math.floor(y / room),
      level + (x % room === 0 ? 9 : 0),
    );
    if (x % room !== 0 && y % room !== 0) return luck > 0.85 ? FOREST : OPEN;
    const isDoor = (x % room) + (y % room) === room / 2;
    return isDoor && luck < 0.8 ? OPEN : WALL;
  });
  const links = [
    [39, 3],
    [3, 27],
  ].map(([x, y], level) => ({
    id: level + 1,
    start: { cell: { x, y }, level },
    end: { cell: { x, y }, level: level + 1 },
    cost: 3,
    twoWay: true,
  }));
  return { width, height, levels, cells, links };
}

/** Ring roads and spokes, some of them fast. @returns {Graph} */
function town() {
  const [rings, spokes] = [22, 72];
  /** @type {Required<Pick<Graph, "x" | "y" | "tails" | "heads" | "costs">>} */
  const graph = { x: [], y: [], tails: [], heads: [], costs: [] };
  for (let node = 0; node < rings * spokes; node++) {
    const [ring, spoke] = [Math.floor(node / spokes), node % spokes];
    const angle = (2 * Math.PI * (spoke + 0.5 * chance(ring, spoke, 1))) / spokes;
    const swell = hills(2 + Math.cos(angle), 2 + Math.sin(angle), 3);
    const radius = 60 * (ring + 4 + 0.5 * chance(ring, spoke, 2)) * (0.6 + swell);
    graph.x.push(Math.round(1.2 * radius * Math.cos(angle)));
    graph.y.push(Math.round(radius * Math.sin(angle)));
  }
  /** @type {(a: number, b: number, fast: boolean) => void} */
  const join = (a, b, fast) => {
    if (!fast && chance(a, b, 4) < 0.3) return;
    const cost = Math.hypot(graph.x[a] - graph.x[b], graph.y[a] - graph.y[b]) / (fast ? 20 : 8);
    graph.tails.push(a, b);
    graph.heads.push(b, a);
    graph.costs.push(cost, cost);
  };
  for (let node = 0; node < rings * spokes; node++) {
    const [ring, spoke] = [Math.floor(node / spokes), node % spokes];
    join(node, ring * spokes + ((spoke + 1) % spokes), ring % 7 === 0);
    if (ring > 0) join(node, node - spokes, spoke % 9 === 0);
  }
  return { nodeCount: rings * spokes, ...graph };
}

/** Rolling ground, with holes where the crags are. @returns {Mesh} */
function canyon() {
  const [across, down] = [41, 31];
  /** @type {Mesh} */
  const mesh = { x: [], y: [], z: [], corners: [] };
  for (let vertex = 0; vertex < across * down; vertex++) {
    const [x, z] = [vertex % across, Math.floor(vertex / across)];
    mesh.x.push(4 * x + 1.8 * chance(x, z, 1));
    mesh.y.push(12 * hills(x / 16, z / 16, 2));
    mesh.z.push(4 * z + 1.8 * chance(x, z, 3));
    if (x === 0 || z === 0 || hills(x / 4, z / 4, 7) > 0.57) continue;
    const above = vertex - across;
    mesh.corners.push(vertex, above, above - 1, vertex, above - 1, vertex - 1);
  }
  return mesh;
}

/**
 * Leaves alone any map that has one of their IDs.
 * @returns {Promise<string>} The ID of the one to show first.
 */
export async function addSamples() {
  const samples = {
    island: { grid: island(240, 200, 21) },
    hexagons: { grid: { ...island(56, 52, 3), layout: "LAYOUT_HEX_ODD_ROWS" } },
    tower: { grid: tower() },
    town: { graph: town() },
    canyon: { mesh: canyon() },
  };
  /** @param {unknown} error */
  const unlessTaken = (error) => {
    if (!hasCode(error, "aborted")) throw error;
  };
  for (const [mapId, data] of Object.entries(samples)) {
    await callMaps("UploadMap", { mapId, ...data, expectedVersion: 0 }).catch(unlessTaken);
  }
  for (const map of ["bridge.obj", "castle.txt"]) {
    const file = new File([await (await fetch(`console/samples/${map}`)).blob()], map);
    await uploadFiles([file], { id: map.split(".")[0], map, replace: false }).catch(unlessTaken);
  }
  return "island";
}
