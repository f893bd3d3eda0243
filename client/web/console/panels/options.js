// The form for a question's movement and options.

import { element, make } from "../dom.js";
import { messageOf } from "../format.js";

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string} field Of the request, or after "movement." of its movement.
 * @property {"number" | "check" | "rules" | Record<string, string>} type Or choices, by label.
 * @property {World["kind"][]} kinds
 * @property {string[]} [methods] Unset: all.
 */

/** @type {World["kind"][]} */
const CELLS = ["grid", "hex"];
/** @type {World["kind"][]} */
const SURFACES = [...CELLS, "mesh"];
/** @type {World["kind"][]} */
const ALL = [...SURFACES, "graph"];
const PATH = ["FindPath"];

const FORMS = { "Every place": "", Turns: "PATH_FORM_TURNS", Smooth: "PATH_FORM_SMOOTH" };
const ALGORITHMS = { Fastest: "", "Plain A*": "ALGORITHM_ASTAR" };
const DIAGONALS = {
  "The map's": "",
  Never: "DIAGONALS_NEVER",
  "No corners": "DIAGONALS_BOTH_SIDES_OPEN",
  "Cut corners": "DIAGONALS_ONE_SIDE_OPEN",
  Always: "DIAGONALS_ALWAYS",
};

/** @type {Option[]} */
const OPTIONS = [
  { label: "Form", field: "form", type: FORMS, kinds: SURFACES, methods: PATH },
  {
    label: "Algorithm",
    field: "algorithm",
    type: ALGORITHMS,
    kinds: [...CELLS, "graph"],
    methods: PATH,
  },
  { label: "Diagonals", field: "movement.diagonals", type: DIAGONALS, kinds: ["grid"] },
  { label: "Agent size", field: "movement.agentSize", type: "number", kinds: ["grid"] },
  {
    label: "Max cost",
    field: "maxCost",
    type: "number",
    kinds: ALL,
    methods: [...PATH, "GetReachable"],
  },
  { label: "Snap radius", field: "snapRadius", type: "number", kinds: ALL, methods: PATH },
  { label: "Goal radius", field: "goalRadius", type: "number", kinds: CELLS, methods: PATH },
  { label: "Flee radius", field: "fleeRadius", type: "number", kinds: CELLS, methods: PATH },
  { label: "Terrain costs", field: "movement.terrain", type: "rules", kinds: SURFACES },
  {
    label: "Allow a partial path",
    field: "allowPartial",
    type: "check",
    kinds: SURFACES,
    methods: PATH,
  },
  {
    label: "End in sight of the goal",
    field: "goalSight",
    type: "check",
    kinds: CELLS,
    methods: PATH,
  },
  {
    label: "Start and end between nodes",
    field: "snapToEdges",
    type: "check",
    kinds: ["graph"],
    methods: PATH,
  },
  {
    label: "Any agent may take any goal",
    field: "anyGoal",
    type: "check",
    kinds: ALL,
    methods: ["PlanFleet"],
  },
];

/**
 * @param {string} text As in "3=1.5, 9=blocked".
 * @returns {TerrainRule[] | undefined}
 */
function parseRules(text) {
  const rules = text
    .replace(/\s*[=:]\s*/g, "=")
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (rules.length === 0) return undefined;
  return rules.map((rule) => {
    const [, terrain, cost, blocked] = /^(\d+)=(?:(\d*\.?\d+)|(blocked|wall))$/i.exec(rule) ?? [];
    if (!terrain) throw new Error(`“${rule}” is not TERRAIN=COST or TERRAIN=blocked`);
    return { terrain: Number(terrain), ...(blocked ? { blocked: true } : { cost: Number(cost) }) };
  });
}

/** @param {unknown} value */
const rulesText = (value) =>
  /** @type {TerrainRule[]} */ ([value ?? []].flat())
    .map((rule) => `${rule?.terrain ?? 0}=${rule?.blocked ? "blocked" : rule?.cost}`)
    .join(", ");

/**
 * @param {Question} request
 * @param {string} field
 */
function valueIn(request, field) {
  const [outer, inner] = field.split(".");
  return inner ? Object(request[outer])[inner] : request[outer];
}

/**
 * @param {Question} request
 * @param {string} field
 * @param {unknown} value
 * @returns {Question}
 */
function withValue(request, field, value) {
  const [outer, inner] = field.split(".");
  if (!inner) return { ...request, [outer]: value };
  const part = { ...Object(request[outer]), [inner]: value };
  return { ...request, [outer]: JSON.stringify(part) === "{}" ? undefined : part };
}

/**
 * @param {Option} option
 * @returns {{control: HTMLInputElement | HTMLSelectElement, read(): unknown, show(value: unknown): void}}
 */
function controlFor({ type }) {
  if (typeof type === "object") {
    const control = make("select", ...Object.entries(type).map((choice) => new Option(...choice)));
    const show = (/** @type {unknown} */ value) => {
      control.selectedIndex = Math.max(0, Object.values(type).indexOf(String(value)));
    };
    return { control, read: () => control.value || undefined, show };
  }
  const control = make("input");
  /** @param {Partial<HTMLInputElement>} properties */
  const set = (properties) => Object.assign(control, properties);
  if (type === "check") {
    set({ type: "checkbox" });
    return {
      control,
      read: () => control.checked || undefined,
      show: (on) => set({ checked: on === true }),
    };
  }
  if (type === "rules") {
    set({ placeholder: "4=1.5, 8=blocked" });
    return {
      control,
      read: () => parseRules(control.value),
      show: (rules) => set({ value: rulesText(rules) }),
    };
  }
  set({ type: "number", min: "0", step: "any" });
  const read = () => (control.value === "" ? undefined : control.valueAsNumber);
  return { control, read, show: (value) => set({ value: String(value ?? "") }) };
}

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../questions/inquiry.js").Inquiry} inquiry
 */
export function addOptions(stage, inquiry) {
  for (const option of OPTIONS) {
    const { label, field, type, kinds, methods } = option;
    const { control, read, show } = controlFor(option);
    const row = type === "check" ? make("label", control, label) : make("label", label, control);
    row.className = type === "check" ? "check" : type === "rules" ? "wide" : "";
    element("options").append(row);
    control.addEventListener(type === "rules" ? "change" : "input", () => {
      try {
        control.setCustomValidity("");
        inquiry.change(withValue(inquiry.request, field, read()));
      } catch (error) {
        control.setCustomValidity(messageOf(error));
        control.reportValidity();
      }
    });
    inquiry.addEventListener("request", () => {
      const value = valueIn(inquiry.request, field);
      const applies =
        stage.world &&
        kinds.includes(stage.world.kind) &&
        (methods?.includes(inquiry.method) ?? true);
      const needsCoordinates = field === "snapToEdges" && !stage.world?.snapsToEdges;
      row.hidden = (!applies || needsCoordinates) && value === undefined;
      if (document.activeElement !== control) show(value);
    });
  }
}
