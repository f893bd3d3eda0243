import { messageOf } from "./format.js";
import { callMaps, hasCode } from "./gateway.js";
import { GraphWorld } from "./worlds/graph.js";
import { GridWorld } from "./worlds/grid.js";
import { MeshWorld } from "./worlds/mesh.js";

const POLL_MS = 500;

/**
 * @param {MapData} data
 * @param {World} [earlier] Another version of the map.
 * @returns {World}
 */
function worldOf({ grid, graph, mesh }, earlier) {
  if (grid) return new GridWorld(grid);
  if (graph) return new GraphWorld(graph, earlier instanceof GraphWorld ? earlier : undefined);
  if (mesh) return new MeshWorld(mesh);
  throw new Error("the console does not know this kind of map");
}

/**
 * The map on show, kept up with the server's. Fires "info" after each look at it, "world" when its
 * content has changed, and before that "open" if it is another map altogether.
 */
export class LiveMap extends EventTarget {
  id = "";
  /** @type {MapInfo | undefined} */
  info;
  /** @type {World | undefined} */
  world;
  /** The version that `world` shows; empty if that is not known. */
  version = "";
  /** Why the map cannot be shown as it now is. */
  trouble = "";
  #turn = 0;
  #timer = 0;
  #held = false;

  /** @param {string} id */
  open(id) {
    this.id = id;
    this.info = this.world = undefined;
    this.version = this.trouble = "";
    this.#tell("world", "info");
    this.refresh();
  }

  /** While held, the map is not looked at, so `world` can be changed ahead of the server. */
  hold() {
    this.#held = true;
    this.#turn++;
  }

  release() {
    this.#held = false;
    this.refresh();
  }

  /**
   * Takes the result of a fork or an edit.
   * @param {MapInfo} info
   * @param {boolean} inStep Whether `world` lacks nothing of that version.
   */
  adopt(info, inStep) {
    this.id = info.mapId;
    this.info = info;
    this.version = inStep ? info.version : "";
    this.#tell("info", "world");
  }

  async refresh() {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    if (!this.id || this.#held) return;
    try {
      if (!document.hidden || !this.world) await this.#look(turn);
    } catch (error) {
      if (turn !== this.#turn) return;
      this.version = hasCode(error, "not_found") ? "" : this.version;
      this.trouble = this.#explain(error);
      this.#tell("info");
    }
    if (turn === this.#turn) this.#timer = setTimeout(() => this.refresh(), POLL_MS);
  }

  /** @param {number} turn */
  async #look(turn) {
    let reply = await callMaps("GetMap", { mapId: this.id });
    const changed = reply.map.version !== this.version;
    if (changed && turn === this.#turn) {
      reply = await callMaps("GetMap", { mapId: this.id, includeData: true });
    }
    if (turn !== this.#turn) return;
    this.info = reply.map;
    this.trouble = "";
    if (changed) {
      const earlier = this.world;
      this.world = worldOf(reply, earlier);
      this.version = reply.map.version;
      if (earlier?.kind !== this.world.kind) this.#tell("open");
      this.#tell("world");
    }
    this.#tell("info");
  }

  /** @param {unknown} error */
  #explain(error) {
    if (!hasCode(error, "not_found")) return `Cannot load “${this.id}”: ${messageOf(error)}`;
    if (!this.world) return `There is no map “${this.id}”.`;
    return `The map “${this.id}” is gone: it was deleted, or it expired.`;
  }

  /** @param {string[]} events */
  #tell(...events) {
    for (const event of events) this.dispatchEvent(new Event(event));
  }
}
