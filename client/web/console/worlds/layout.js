// Positions for a graph that has none, by pivot MDS (Brandes and Pich, 2006): costs from a few
// far-apart nodes, projected on the two axes along which they vary most. Roads come out much as they
// lie on the ground.

const PIVOTS = 10;

/** A graph's edges in both directions, by node. */
class Neighbours {
  /**
   * @param {number} nodes
   * @param {number[]} tails
   * @param {number[]} heads
   * @param {number[]} costs
   */
  constructor(nodes, tails, heads, costs) {
    this.first = new Uint32Array(nodes + 1);
    for (const ends of [tails, heads]) for (const node of ends) this.first[node + 1]++;
    for (let node = 0; node < nodes; node++) this.first[node + 1] += this.first[node];
    this.node = new Uint32Array(2 * tails.length);
    this.length = new Float32Array(2 * tails.length);
    const mean = costs.reduce((sum, cost) => sum + cost, 0) / costs.length || 1;
    const next = this.first.slice();
    tails.forEach((tail, edge) => {
      const [forward, back] = [next[tail]++, next[heads[edge]]++];
      this.node[forward] = heads[edge];
      this.node[back] = tail;
      this.length[forward] = this.length[back] = Math.max(0.1, Math.min(costs[edge] / mean, 10));
    });
  }

  /**
   * Dijkstra's search, by buckets as wide as the shortest length.
   * @param {number} source
   * @param {Float32Array} distance Infinity wherever the search can go.
   * @returns {number[]} The nodes reached.
   */
  search(source, distance) {
    const reached = [source];
    const buckets = [[source]];
    distance[source] = 0;
    for (let bucket = 0; bucket < buckets.length; bucket++) {
      for (const node of buckets[bucket] ?? []) {
        for (let arc = this.first[node]; arc < this.first[node + 1]; arc++) {
          const head = this.node[arc];
          const through = Math.fround(distance[node] + this.length[arc]);
          if (through >= distance[head]) continue;
          if (distance[head] === Infinity) reached.push(head);
          distance[head] = through;
          const target = Math.max(bucket, Math.floor(through * 10));
          buckets[target] ??= [];
          buckets[target].push(head);
        }
      }
    }
    return reached;
  }
}

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * Squared distances from each pivot, centred both ways.
 * @param {Neighbours} neighbours
 * @param {number[]} members Of one component.
 * @param {Float32Array} distance From its first member.
 */
function pivotColumns(neighbours, members, distance) {
  const nearest = Float32Array.from(members, (node) => distance[node]);
  const columns = Array.from({ length: Math.min(PIVOTS, members.length) }, (_, pivot) => {
    const farthest = nearest.reduce((best, value, i) => (value > nearest[best] ? i : best), 0);
    for (const node of members) distance[node] = Infinity;
    neighbours.search(members[farthest], distance);
    const column = new Float64Array(members.length);
    members.forEach((node, i) => {
      nearest[i] = pivot === 0 ? distance[node] : Math.min(nearest[i], distance[node]);
      column[i] = distance[node] ** 2;
    });
    const mean = column.reduce((sum, value) => sum + value) / members.length;
    return column.map((value) => value - mean);
  });
  for (let i = 0; i < members.length; i++) {
    const mean = columns.reduce((sum, column) => sum + column[i], 0) / columns.length;
    for (const column of columns) column[i] -= mean;
  }
  return columns;
}

/**
 * The two main axes by power iteration, each as every member's coordinate.
 * @param {Float64Array[]} columns
 */
function project(columns) {
  const gram = columns.map((a) => columns.map((b) => dot(a, b)));
  let earlier = columns.map(() => 0);
  return [1, 2].map((seed) => {
    let axis = columns.map((_, i) => Math.sin(seed * (i + 1)));
    for (let round = 0; round < 60; round++) {
      const grown = gram.map((row) => dot(row, axis));
      const overlap = dot(grown, earlier);
      const rest = grown.map((value, i) => value - overlap * earlier[i]);
      axis = rest.map((value) => value / (Math.hypot(...rest) || 1));
    }
    earlier = axis;
    const coordinates = columns[0].map((_, i) =>
      columns.reduce((sum, column, pivot) => sum + column[i] * axis[pivot], 0),
    );
    const stretch = dot(coordinates, coordinates) ** 0.25 || 1;
    return coordinates.map((value) => value / stretch);
  });
}

/**
 * Components are laid out alone, each in a square by its size, and set in rows.
 * @param {Graph} graph
 */
export function layOut({ nodeCount = 0, tails = [], heads = [], costs = [] }) {
  const neighbours = new Neighbours(nodeCount, tails, heads, costs);
  const distance = new Float32Array(nodeCount).fill(Infinity);
  const [xs, ys] = [new Float64Array(nodeCount), new Float64Array(nodeCount)];
  const components = [];
  for (let node = 0; node < nodeCount; node++) {
    if (distance[node] === Infinity) components.push(neighbours.search(node, distance));
  }
  components.sort((a, b) => b.length - a.length);
  let [left, top, rowHeight] = [0, 0, 0];
  for (const members of components) {
    const side = Math.sqrt(members.length);
    if (left > 1.2 * Math.sqrt(nodeCount)) [left, top, rowHeight] = [0, top + rowHeight, 0];
    const [x, y] =
      members.length > 1 ? project(pivotColumns(neighbours, members, distance)) : [[0], [0]];
    let reach = 0;
    for (let i = 0; i < x.length; i++) reach = Math.max(reach, Math.abs(x[i]), Math.abs(y[i]));
    members.forEach((node, i) => {
      // Nodes at the same costs from every pivot would hide each other, so each is nudged.
      xs[node] = left + side * (0.5 + x[i] / (2.2 * reach || 1)) + 0.08 * Math.cos(2.4 * node);
      ys[node] = top + side * (0.5 + y[i] / (2.2 * reach || 1)) + 0.08 * Math.sin(2.4 * node);
    });
    left += side;
    rowHeight = Math.max(rowHeight, side);
  }
  return [xs, ys];
}
