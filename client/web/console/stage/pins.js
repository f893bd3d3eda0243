// The places of the question, as buttons that are dragged or moved by the arrow keys.

import { element, make } from "../dom.js";
import { endsOf, withEnd } from "../questions/requests.js";
import { ARROWS } from "./gestures.js";

/**
 * @param {import("./stage.js").Stage} stage
 * @param {import("../questions/inquiry.js").Inquiry} inquiry
 */
export function addPins(stage, inquiry) {
  const holder = element("pins");
  const ends = () => (stage.world ? endsOf(inquiry.request) : []);

  /**
   * @param {number} index
   * @param {Place} place
   */
  const move = (index, place) => inquiry.change(withEnd(inquiry.request, ends()[index], place));

  /** @param {number} index */
  function makePin(index) {
    const pin = make("button");
    pin.addEventListener("pointerdown", (event) => pin.setPointerCapture(event.pointerId));
    pin.addEventListener("pointermove", (event) => {
      if (!stage.world || !pin.hasPointerCapture(event.pointerId)) return;
      move(index, stage.world.placeAt(stage.spotAt(event)));
    });
    pin.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || !stage.world) return;
      event.preventDefault();
      const [dx, dy] = arrow.map((step) => step * (event.shiftKey ? 10 : 1));
      move(index, stage.world.step(ends()[index].place, dx, dy, 1 / stage.camera.scale));
    });
    return pin;
  }

  stage.surface.addEventListener("keydown", (event) => {
    const index = ends().findIndex((end) => end.letter === event.key.toUpperCase());
    if (index < 0 || event.ctrlKey || event.metaKey || !stage.world) return;
    move(index, stage.world.placeAt(stage.centre()));
  });

  stage.markLayers.push(({ camera, level }) => {
    const { world } = stage;
    const shown = ends();
    while (holder.children.length > shown.length) holder.lastChild?.remove();
    while (holder.children.length < shown.length) holder.append(makePin(holder.children.length));
    if (!world) return;
    holder.querySelectorAll("button").forEach((pin, index) => {
      const { place, letter, name } = shown[index];
      const spot = world.spotOf(place);
      pin.textContent = letter;
      pin.ariaLabel = name;
      pin.title = `${name}: drag it, or use the arrow keys`;
      pin.className = letter === "G" ? "pin goal" : "pin";
      pin.classList.toggle("elsewhere", !world.isVisible(spot, level));
      pin.style.translate = `${camera.screenX(spot.x)}px ${camera.screenY(spot.y)}px`;
    });
  });
}
