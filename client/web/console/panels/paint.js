import { element, input, setText } from "../dom.js";
import { messageOf } from "../format.js";
import { callMaps, hasCode } from "../gateway.js";
import { OPEN, terrainThatIs } from "../worlds/terrain.js";

const MOST_EDITS_A_CALL = 10_000;
const FORK_TTL = "86400s";

/** The forks that this tab has made. @returns {string[]} */
const ownForks = () => JSON.parse(sessionStorage.getItem("forks") ?? "[]");

/** Paints the map on show at once, and sends the edits behind: to a fork, unless told otherwise. */
export class Painter {
  #stage;
  #map;
  #live = input("paint-live");
  /** @type {Edit[]} */
  #unsent = [];
  #sending = false;
  #failure = "";

  /**
   * @param {import("../stage/stage.js").Stage} stage
   * @param {import("../live_map.js").LiveMap} map
   */
  constructor(stage, map) {
    this.#stage = stage;
    this.#map = map;
    const { surface } = stage;
    /** @type {Spot | undefined} */
    let last;
    surface.addEventListener("pointerdown", (event) => {
      if (!this.active || event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      last = stage.spotAt(event);
      this.#paint(last, last);
    });
    surface.addEventListener("pointermove", (event) => {
      if (!last) return;
      const from = last;
      last = stage.spotAt(event);
      this.#paint(from, last);
    });
    surface.addEventListener("lostpointercapture", () => {
      last = undefined;
    });
    surface.addEventListener("keydown", (event) => {
      if (this.active && event.key === "Enter") this.#paint(stage.centre(), stage.centre());
    });
    element("tools").addEventListener("change", () => this.#show());
    this.#live.addEventListener("change", () => this.#show());
    map.addEventListener("info", () => this.#show());
    map.addEventListener("open", () => {
      this.#live.checked = false;
      this.#failure = "";
      element("tools").querySelectorAll("input")[0].checked = true;
    });
  }

  get active() {
    return this.#tool() !== "pan";
  }

  #tool() {
    return [...element("tools").querySelectorAll("input")].find((tool) => tool.checked)?.value;
  }

  #show() {
    const isOwn = ownForks().includes(this.#map.id);
    const isGraph = this.#map.world?.kind === "graph";
    element("brush").hidden = !this.active;
    element("tools").querySelectorAll("input")[3].disabled = isGraph;
    input("brush-terrain").disabled = this.#tool() !== "terrain";
    this.#live.disabled = isOwn;
    this.#stage.surface.classList.toggle("painting", this.active);
    let note = "Paint goes on a fork, so the live map is safe.";
    if (this.#live.checked) note = `Every client of “${this.#map.id}” will see what you paint.`;
    if (isOwn) note = "This is your fork. It is deleted a day after its last edit.";
    setText(element("paint-note"), this.#failure || note);
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  #paint(from, to) {
    const [size, terrain] = [input("brush-size"), input("brush-terrain")];
    const { world } = this.#map;
    if (!world || !size.reportValidity() || !terrain.reportValidity()) return;
    const tool = this.#tool();
    const painted =
      tool === "terrain"
        ? terrain.valueAsNumber || OPEN
        : terrainThatIs(tool === "wall", world.movement);
    if (painted === undefined) {
      this.#failure = `Not painted: this map blocks ${tool === "wall" ? "no" : "every"} terrain.`;
      this.#show();
      return;
    }
    const edits = world.paint(from, to, {
      terrain: painted,
      size: size.valueAsNumber || 1,
      pixel: 1 / this.#stage.camera.scale,
    });
    if (edits.length === 0) return;
    this.#unsent = this.#unsent.concat(edits);
    this.#stage.redrawScene();
    if (!this.#sending) this.#send(world);
  }

  /** @param {World} world */
  async #send(world) {
    const map = this.#map;
    this.#sending = true;
    this.#failure = "";
    map.hold();
    try {
      if (!this.#live.checked && !ownForks().includes(map.id)) await this.#fork(world);
      while (this.#unsent.length > 0 && map.world === world) {
        await this.#edit(world, this.#unsent.splice(0, MOST_EDITS_A_CALL));
      }
    } catch (error) {
      this.#failure = `Not painted: ${messageOf(error)}`;
      map.version = "";
    }
    this.#unsent = [];
    this.#sending = false;
    map.release();
    this.#show();
  }

  /** @param {World} world */
  async #fork(world) {
    const sourceMapId = this.#map.id;
    const suffix = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const mapId = `sketch/${sourceMapId.slice(0, 100)}-${suffix}`;
    const fork = await callMaps("ForkMap", { sourceMapId, mapId, ttl: FORK_TTL });
    sessionStorage.setItem("forks", JSON.stringify([...ownForks(), mapId]));
    const source = await callMaps("GetMap", { mapId: sourceMapId });
    if (this.#map.world === world)
      this.#map.adopt(fork.map, source.map.version === this.#map.version);
  }

  /**
   * The version is expected only to learn whether someone else's edit must be downloaded.
   * @param {World} world
   * @param {Edit[]} edits
   */
  async #edit(world, edits) {
    const { id: mapId, version } = this.#map;
    const expecting = { mapId, edits, expectedVersion: version || undefined };
    let inStep = version !== "";
    const { map } = await callMaps("EditMap", expecting).catch((error) => {
      if (!hasCode(error, "aborted")) throw error;
      inStep = false;
      return callMaps("EditMap", { mapId, edits });
    });
    if (this.#map.world === world) this.#map.adopt(map, inStep);
  }
}
