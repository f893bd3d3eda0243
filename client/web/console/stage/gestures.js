// Panning and zooming, by pointer, touch, wheel, keys and buttons.

import { element } from "../dom.js";

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * @param {import("./stage.js").Stage} stage
 * @param {() => boolean} isPainting Whether the main button is taken.
 */
export function addGestures(stage, isPainting) {
  const { surface } = stage;
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();

  /**
   * @param {number} factor
   * @param {MouseEvent} at
   */
  const zoomAt = (factor, at) => {
    const { left, top } = surface.getBoundingClientRect();
    stage.zoom(factor, at.clientX - left, at.clientY - top);
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 2 || (event.button === 0 && isPainting())) return;
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
  });
  surface.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  surface.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return;
    down.set(event.pointerId, event);
    const other = [...down.values()].find((pointer) => pointer !== event);
    if (!other) return stage.pan(last.clientX - event.clientX, last.clientY - event.clientY);
    /** @param {PointerEvent} from */
    const gap = (from) =>
      Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) + 1;
    zoomAt(gap(event) / gap(last), other);
  });
  element("stage").addEventListener(
    "wheel",
    (event) => {
      if (!stage.world) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      zoomAt(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event); // A pinch sets ctrlKey.
    },
    { passive: false },
  );

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    "+": () => stage.zoom(1.5),
    "=": () => stage.zoom(1.5),
    "-": () => stage.zoom(1 / 1.5),
    0: () => stage.fit(),
    PageUp: () => stage.setLevel(stage.level + 1),
    PageDown: () => stage.setLevel(stage.level - 1),
  };
  surface.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || keys[event.key])) return;
    event.preventDefault();
    const pixels = event.shiftKey ? 160 : 16;
    if (arrow) stage.pan(arrow[0] * pixels, arrow[1] * pixels);
    keys[event.key]?.();
  });
  element("zoom-in").addEventListener("click", () => stage.zoom(1.5));
  element("zoom-out").addEventListener("click", () => stage.zoom(1 / 1.5));
  element("zoom-fit").addEventListener("click", () => stage.fit());
}
