// Names what is under the pointer, or at the centre while the keyboard moves the map.

import { element, setText } from "../dom.js";

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("../questions/inquiry.js").Inquiry} inquiry
 */
export function addHover(stage, inquiry) {
  const { surface } = stage;
  /** @type {PointerEvent | undefined} */
  let pointer;
  surface.addEventListener("pointermove", (event) => {
    pointer = event;
  });
  for (const type of ["pointerleave", "keydown"]) {
    surface.addEventListener(type, () => {
      pointer = undefined;
    });
  }
  for (const type of ["pointermove", "pointerleave", "keydown", "focus", "blur"]) {
    surface.addEventListener(type, () => stage.redrawMarks());
  }

  stage.markLayers.push((sheet) => {
    const { world } = stage;
    const byKeyboard = !pointer && surface.matches(":focus-visible");
    const spot = pointer ? stage.spotAt(pointer) : byKeyboard ? stage.centre() : undefined;
    const text = spot && world?.describe(spot, inquiry.request.movement);
    if (world) setText(element("hover"), text || world.note);
    const { pen, camera, theme } = sheet;
    pen.strokeStyle = theme.ink;
    pen.lineWidth = 1.5;
    if (spot && text) world?.highlight(sheet, spot);
    if (byKeyboard) {
      const [x, y] = [camera.width / 2, camera.height / 2];
      pen.stroke(new Path2D(`M${x - 9} ${y}h18M${x} ${y - 9}v18`));
    }
  });
}
