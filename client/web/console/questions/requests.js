// Requests of PathService: their places, and the ones that the console makes up.

import { ask } from "../gateway.js";

/** The RPCs that the console runs. None changes anything, so a link may name any. */
const METHODS = [
  "FindPath",
  "GetReachable",
  "GetFlowField",
  "PlanFleet",
  "CheckPath",
  "GetCostMatrix",
  "GetRandomPlaces",
  "FindGroupPaths",
];

/** @param {string} name */
export const isMethod = (name) => METHODS.includes(name);

/** The fields that hold places, with the letter and the name of their pins. */
const END_FIELDS = [
  ["start", "S", "Start"],
  ["starts", "S", "Start"],
  ["sources", "S", "Source"],
  ["waypoints", "W", "Waypoint"],
  ["goal", "G", "Goal"],
  ["goals", "G", "Goal"],
  ["targets", "G", "Target"],
];
const MOST_PINS_A_FIELD = 50;

// On a larger map, finding all that a place can reach would keep the server busy for seconds.
const MOST_PLACES_TO_SEARCH = 2_000_000;

/** @typedef {{field: string, index: number, letter: string, name: string, place: Place}} End */

/**
 * @param {Question} request
 * @returns {End[]}
 */
export function endsOf(request) {
  return END_FIELDS.flatMap(([field, letter, name]) => {
    const places = /** @type {Place[]} */ ([request[field] ?? []].flat()).slice(
      0,
      MOST_PINS_A_FIELD,
    );
    return places.map((place, index) => ({
      field,
      index,
      letter,
      name: places.length > 1 ? `${name} ${index}` : name,
      place: place ?? {},
    }));
  });
}

/**
 * @param {Question} request
 * @param {End} end
 * @param {Place} place
 * @returns {Question}
 */
export function withEnd(request, { field, index }, place) {
  const old = request[field];
  return { ...request, [field]: Array.isArray(old) ? old.with(index, place) : place };
}

/**
 * @param {World} world
 * @param {Place} a
 * @param {Place} b
 */
function gap(world, a, b) {
  const [from, to] = [world.spotOf(a), world.spotOf(b)];
  return Math.hypot(to.x - from.x, to.y - from.y) * (from.level === to.level ? 1 : 1.5);
}

/**
 * Two places far apart, with a path between them if one is easily had.
 * @param {string} mapId
 * @param {World} world
 * @returns {Promise<{start: Place, goal: Place}>}
 */
export async function chooseEnds(mapId, world) {
  const { left, top, right, bottom } = world.bounds;
  const guesses = [0.2, 0.8, 0.5].map((share) => {
    const spot = { x: left + share * (right - left), y: top + share * (bottom - top) };
    const onTop = { ...spot, level: world.firstLevel };
    return world.openPlaceNear(onTop) ?? world.placeAt(onTop);
  });
  if (world.size > MOST_PLACES_TO_SEARCH) return { start: guesses[0], goal: guesses[1] };
  const pairs = await Promise.all(
    guesses.map(async (guess) => {
      const request = { mapId, start: guess, count: 60 };
      const { places = [guess] } = await ask("GetRandomPlaces", request).catch(() => ({
        places: guesses,
      }));
      /** @param {Place} from */
      const farthest = (from) =>
        places.reduce((a, b) => (gap(world, from, b) > gap(world, from, a) ? b : a));
      const goal = farthest(guess);
      return [farthest(goal), goal];
    }),
  );
  const [start, goal] = pairs
    .reduce((a, b) => (gap(world, b[0], b[1]) > gap(world, a[0], a[1]) ? b : a))
    .sort((a, b) => world.spotOf(a).x - world.spotOf(b).x)
    .map((place) => (world.snapsToEdges ? world.placeAt(world.spotOf(place)) : place));
  return { start, goal };
}

/**
 * Up to `count` agents, each with a start and a goal of its own, where `start` can reach.
 * @param {Question} common
 * @param {Place} start
 * @param {number} count
 * @param {number} seed
 */
export async function chooseAgents(common, start, count, seed) {
  const request = { ...common, start, count: Math.min(10_000, 8 * count), seed };
  const { places = [start] } = await ask("GetRandomPlaces", request);
  const distinct = [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
  const agents = Math.min(count, Math.ceil(distinct.length / 2));
  return distinct
    .slice(0, agents)
    .map((place, i) => ({ start: place, goal: distinct.at(-1 - i) ?? place }));
}

/**
 * The fields that carry over from one question to another.
 * @param {Question} request
 * @returns {Question}
 */
export const commonFields = ({ mapId, movement, avoid, penalties, avoidEdges }) => ({
  mapId,
  movement,
  avoid,
  penalties,
  avoidEdges,
});
