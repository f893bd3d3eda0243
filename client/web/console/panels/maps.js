import { element, input, make, setText, showFacts } from "../dom.js";
import { bytes, count, number } from "../format.js";
import { callMaps } from "../gateway.js";

const POLL_MS = 1500;
const MOST_SHOWN = 200;

/** @param {MapInfo} map */
const kindOf = ({ kind = "" }) => kind.replace("MAP_KIND_", "").toLowerCase() || "unknown kind";

/** @param {MapInfo} map */
function sizeOf({ width, height, levels = 1, nodeCount, polygonCount }) {
  if (width) return `${width}×${height}${levels > 1 ? `, ${levels} levels` : ""}`;
  return polygonCount ? count(polygonCount, "polygon") : count(nodeCount, "node");
}

/** @param {MapInfo} map */
function indexOf({ indexed, memoryBytes }) {
  if (!memoryBytes) return "not in memory";
  return indexed ? "indexed" : "indexing";
}

/** @param {MapInfo} map */
function linesOf(map) {
  return [
    `${kindOf(map)} · ${sizeOf(map)}`,
    [`v${map.version}`, map.memoryBytes && bytes(map.memoryBytes), indexOf(map)]
      .filter(Boolean)
      .join(" · "),
    ...(map.sourceMapId ? [`fork of ${map.sourceMapId}`] : []),
  ];
}

/** The server's maps, which also shows whether it is there. Fires "list" after each look. */
export class MapList extends EventTarget {
  /** Unset until the server first answers. @type {MapInfo[] | undefined} */
  maps;
  /** Of the last look. @type {unknown} */
  error;
  #complete = true;
  #drawn = "";
  #turn = 0;
  #timer = 0;
  #search = input("search");
  #current;
  #open;

  /**
   * @param {import("../live_map.js").LiveMap} current
   * @param {(id: string) => void} open
   */
  constructor(current, open) {
    super();
    this.#current = current;
    this.#open = open;
    this.#search.addEventListener("input", () => (this.#complete ? this.#draw() : this.refresh()));
    current.addEventListener("info", () => {
      this.#draw();
      this.#drawDetails();
    });
  }

  async refresh() {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    if (!document.hidden || !this.maps) {
      const { maps, error } = await this.#fetch().catch((error) => ({ maps: this.maps, error }));
      if (turn !== this.#turn) return;
      [this.maps, this.error] = [maps, error];
      this.#draw();
      this.dispatchEvent(new Event("list"));
    }
    this.#timer = setTimeout(() => this.refresh(), POLL_MS);
  }

  /** One page is searched for any part of an ID. Past that, the server searches by its start. */
  async #fetch() {
    const { maps = [], nextPageToken } = await callMaps("ListMaps", { pageSize: 1000 });
    const prefix = this.#search.value.trim();
    this.#complete = !nextPageToken;
    if (this.#complete || !/^[\w.:/-]{1,128}$/.test(prefix)) return { maps, error: undefined };
    const { maps: more = [] } = await callMaps("ListMaps", { pageSize: MOST_SHOWN + 1, prefix });
    const byId = new Map([...more, ...maps].map((map) => [map.mapId, map]));
    return { maps: [...byId.values()], error: undefined };
  }

  #draw() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = (this.maps ?? []).filter(({ mapId }) => mapId.toLowerCase().includes(wanted));
    let note = wanted && found.length === 0 ? "No map matches." : "";
    if (found.length > MOST_SHOWN || !this.#complete)
      note = "There are more: type the start of an ID.";
    setText(element("maps-note"), note);

    const rows = found.slice(0, MOST_SHOWN).map((map) => [map.mapId, ...linesOf(map)]);
    const drawn = JSON.stringify([rows, this.#current.id]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const list = element("maps");
    const focused = list.querySelector("button:focus")?.getAttribute("value");
    list.replaceChildren(
      ...rows.map(([id, ...lines]) => {
        const button = make("button", id, ...lines.map((line) => make("small", line)));
        button.value = id;
        button.ariaCurrent = String(id === this.#current.id);
        button.addEventListener("click", () => this.#open(id));
        return make("li", button);
      }),
    );
    [...list.querySelectorAll("button")]
      .find(({ value }) => value === focused)
      ?.focus({ preventScroll: true });
  }

  #drawDetails() {
    const map = this.#current.info;
    element("details").hidden = !map;
    if (!map) return;
    showFacts(element("map-facts"), [
      ["ID", map.mapId],
      ["Size", sizeOf(map)],
      ["Edges", map.edgeCount ? number(map.edgeCount) : ""],
      ["Links", map.linkCount ? number(map.linkCount) : ""],
      ["Version", map.version],
      ["Fork of", map.sourceMapId ?? ""],
      ["Memory", bytes(map.memoryBytes)],
      ["Not shared", map.ownMemoryBytes === map.memoryBytes ? "" : bytes(map.ownMemoryBytes)],
      ["Index", indexOf(map)],
      ["Expires", map.expireTime ? new Date(map.expireTime).toLocaleString() : ""],
    ]);
  }
}
