// What each terrain means under a movement, in colours and in words.

import { number } from "../format.js";
import { blend, pack } from "../stage/theme.js";

export const OPEN = 0;
export const WALL = 1;

/**
 * @param {(Movement | undefined)[]} movements Each overrides the one before.
 * @returns {number[]} By terrain. A blocked one costs Infinity.
 */
export function terrainCosts(...movements) {
  const costs = Array.from({ length: 256 }, (_, terrain) => Math.max(terrain, 1));
  costs[WALL] = Infinity;
  for (const rule of movements.flatMap((movement) => movement?.terrain ?? [])) {
    costs[rule?.terrain ?? 0] = rule?.blocked ? Infinity : Number(rule?.cost) || 1;
  }
  return costs;
}

/**
 * The terrain that is a wall on a map, or open ground: the usual one, unless a rule changes that.
 * @param {boolean} blocked
 * @param {Movement} [movement]
 * @returns {number | undefined}
 */
export function terrainThatIs(blocked, movement) {
  const costs = terrainCosts(movement);
  const ruled = (movement?.terrain ?? []).map((rule) => rule?.terrain ?? 0);
  return [blocked ? WALL : OPEN, ...ruled, ...costs.keys()].find(
    (terrain) => (costs[terrain] === Infinity) === blocked,
  );
}

/**
 * @param {Sheet["theme"]} theme
 * @param {number[]} costs
 */
export function terrainColours(theme, costs) {
  return Uint32Array.from(costs, (cost, terrain) => {
    if (cost < Infinity) return pack(blend(theme.costs, (Math.log2(cost) + 1) / 5));
    return pack(terrain <= WALL ? theme.wall : theme.blocked[terrain % theme.blocked.length]);
  });
}

/**
 * @param {number} terrain
 * @param {number[]} costs
 */
export function describeTerrain(terrain, costs) {
  const effect = costs[terrain] < Infinity ? `cost ${number(costs[terrain])}` : "blocked";
  return `terrain ${terrain}, ${effect}`;
}

/** How many shades tell near from far. */
const SHADES = 24;

/**
 * @param {number[]} costs Cheapest first.
 * @returns {(index: number) => number} A shade from 1 to SHADES.
 */
export function shadeOf(costs) {
  const most = costs.at(-1) || 1;
  return (index) => 1 + Math.min(SHADES - 1, Math.floor((costs[index] / most) * SHADES));
}

/**
 * Shade 0 is clear.
 * @param {Sheet["theme"]} theme
 * @param {number} alpha
 */
export function shadeColours(theme, alpha) {
  return Uint32Array.from({ length: SHADES + 1 }, (_, shade) =>
    shade === 0 ? 0 : pack(blend(theme.reach, (shade - 1) / (SHADES - 1)), alpha),
  );
}
