// Plays a fleet's plan.

import { element, input, setText } from "../dom.js";
import { circle, trace } from "../stage/strokes.js";

const TRAIL_TICKS = 6;

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("./inquiry.js").Inquiry} inquiry
 */
export function addFleetPlayer(stage, inquiry) {
  const slider = input("tick");
  /** Each agent's spot at each tick. @type {Spot[][]} */
  let routes = [];
  let lastTick = 0;
  let tick = 0;
  let playing = false;
  let drawnAt = 0;

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    drawnAt = performance.now();
    element("play").textContent = on ? "Pause" : "Play";
    stage.redrawMarks();
  }

  inquiry.addEventListener("answer", () => {
    const { world } = stage;
    routes = world ? (inquiry.answer?.paths ?? []).map((path) => world.spotsOf(path)) : [];
    lastTick = inquiry.answer?.makespan ?? 0;
    tick = 0;
    slider.max = String(lastTick);
    element("player").hidden = routes.length === 0;
    play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  });
  element("play").addEventListener("click", () => play(!playing));
  slider.addEventListener("input", () => {
    tick = slider.valueAsNumber;
    play(false);
  });

  stage.markLayers.push((sheet) => {
    const { world } = stage;
    if (!world || routes.length === 0) return;
    if (playing) {
      const now = performance.now();
      const ticksASecond = Math.max(5, lastTick / 20);
      tick = (tick + ((now - drawnAt) / 1000) * ticksASecond) % (lastTick + ticksASecond);
      drawnAt = now;
      stage.redrawMarks();
    }
    const shown = Math.min(tick, lastTick);
    slider.value = String(Math.floor(shown));
    setText(element("tick-text"), `tick ${slider.value} of ${lastTick}`);
    const radius = world.kind === "graph" ? 5 : Math.max(4, sheet.camera.scale * 0.38);
    routes.forEach((route, agent) => {
      sheet.pen.fillStyle = sheet.pen.strokeStyle = `oklch(66% 0.19 ${agent * 137.5})`;
      drawAgent(sheet, route, Math.min(shown, route.length - 1), radius);
    });
  });
}

/**
 * Its goal, the way that it has just come, and itself.
 * @param {Sheet} sheet
 * @param {Spot[]} route
 * @param {number} tick
 * @param {number} radius
 */
function drawAgent(sheet, route, tick, radius) {
  const { pen, level } = sheet;
  const goal = route[route.length - 1];
  pen.lineWidth = 1.5;
  pen.beginPath();
  if (goal.level === level) circle(sheet, goal, radius * 0.7);
  pen.stroke();

  const whole = Math.floor(tick);
  const [from, to] = [route[whole], route[Math.ceil(tick)]];
  if (from.level !== level) return;
  const share = to.level === level ? tick - whole : 0;
  const here = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  const behind = route.slice(Math.max(0, whole - TRAIL_TICKS), whole + 1);
  pen.globalAlpha = from === goal ? 0 : 0.4;
  pen.lineWidth = radius;
  pen.beginPath();
  trace(sheet, [...behind.filter((spot) => spot.level === level), here]);
  pen.stroke();
  pen.globalAlpha = 1;
  pen.beginPath();
  circle(sheet, here, radius);
  pen.fill();
  pen.strokeStyle = sheet.theme.casing;
  pen.lineWidth = 1.5;
  pen.stroke();
}
