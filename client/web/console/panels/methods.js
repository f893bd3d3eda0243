// The choice of question, and of the level on show.

import { element, input, setText } from "../dom.js";
import { GridWorld } from "../worlds/grid.js";

/** @type {Record<World["kind"], string[]>} */
const UNAVAILABLE = {
  grid: [],
  hex: [],
  graph: ["GetFlowField"],
  mesh: ["GetReachable", "GetFlowField", "PlanFleet"],
};

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../questions/inquiry.js").Inquiry} inquiry
 */
export function addMethods(stage, inquiry) {
  const tabs = [...element("methods").querySelectorAll("input")];
  const agents = input("agents");
  let seed = 1;

  // A flow field covers one level, so it follows the level on show.
  function followLevel() {
    const { world, level } = stage;
    if (inquiry.method !== "GetFlowField" || !(world instanceof GridWorld)) return;
    if ((inquiry.request.region?.level ?? 0) === level) return;
    const { width, height } = world.lattice;
    inquiry.change({ ...inquiry.request, region: { width, height, level } });
  }

  /** @param {string} method */
  async function turnTo(method) {
    if (!stage.world || !agents.reportValidity()) return;
    await inquiry.turnTo(method, stage.world, { agents: agents.valueAsNumber || 1, seed });
    followLevel();
  }

  for (const tab of tabs) tab.addEventListener("change", () => turnTo(tab.value));
  agents.addEventListener("change", () => turnTo("PlanFleet"));
  element("shuffle").addEventListener("click", () => {
    seed++;
    turnTo("PlanFleet");
  });
  inquiry.addEventListener("request", () => {
    for (const tab of tabs) {
      tab.checked = tab.value === inquiry.method;
      tab.disabled = UNAVAILABLE[stage.world?.kind ?? "grid"].includes(tab.value);
    }
    element("fleet").hidden = inquiry.method !== "PlanFleet";
  });

  const slider = input("level");
  slider.addEventListener("input", () => stage.setLevel(slider.valueAsNumber));
  stage.addEventListener("view", followLevel);
  stage.markLayers.push(({ level }) => {
    const levels = stage.world?.levels ?? 1;
    element("levels").hidden = levels === 1;
    Object.assign(slider, { max: levels - 1, value: level });
    setText(element("level-name"), stage.world?.levelName(level) ?? "");
  });
}
