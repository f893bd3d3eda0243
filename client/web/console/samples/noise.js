// Chance that is the same every time.

/**
 * @param {number} x
 * @param {number} y
 * @param {number} seed
 * @returns {number} From 0 to 1.
 */
export function chance(x, y, seed) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Hills about 1 across, with smaller ones on them.
 * @param {number} x
 * @param {number} y
 * @param {number} seed
 * @returns {number} From 0 to 1.
 */
export function hills(x, y, seed) {
  let height = 0;
  for (const detail of [1, 2, 4, 8]) {
    const [left, top] = [Math.floor(x * detail), Math.floor(y * detail)];
    const [u, v] = [x * detail - left, y * detail - top].map((t) => t * t * (3 - 2 * t));
    /** @param {number} row */
    const along = (row) =>
      chance(left, row, seed + detail) * (1 - u) + chance(left + 1, row, seed + detail) * u;
    height += (along(top) * (1 - v) + along(top + 1) * v) / detail;
  }
  return height / 1.875;
}
