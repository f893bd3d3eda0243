// Shapes that every kind of map draws alike.

/**
 * Continues the pen's path through `spots`, from a fresh start.
 * @param {Sheet} sheet
 * @param {{x: number, y: number}[]} spots
 */
export function trace({ pen, camera }, spots) {
  spots.forEach(({ x, y }, index) => {
    if (index === 0) pen.moveTo(camera.screenX(x), camera.screenY(y));
    else pen.lineTo(camera.screenX(x), camera.screenY(y));
  });
}

/**
 * Adds a circle to the pen's path.
 * @param {Sheet} sheet
 * @param {{x: number, y: number}} spot
 * @param {number} radius In pixels.
 */
export function circle({ pen, camera }, spot, radius) {
  const [x, y] = [camera.screenX(spot.x), camera.screenY(spot.y)];
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Rings at the ends that are in view, and a dashed line where both are.
 * @param {Sheet} sheet
 * @param {World} world
 * @param {Link[]} links
 */
export function drawLinks(sheet, world, links) {
  const { pen, camera, theme, level } = sheet;
  const { left, top, right, bottom } = camera.visible();
  /** @param {Spot} spot */
  const onScreen = ({ x, y }) => x >= left && x <= right && y >= top && y <= bottom;
  const shown = links
    .map((link) => [link.start, link.end].map((place) => world.spotOf(place)))
    .map((ends) => ends.filter((spot) => world.isVisible(spot, level)))
    .filter((ends) => ends.some(onScreen));
  pen.strokeStyle = theme.link;
  pen.lineWidth = 1.5;
  if (shown.length < 2000) {
    pen.setLineDash([2, 5]);
    pen.beginPath();
    for (const ends of shown) trace(sheet, ends);
    pen.stroke();
    pen.setLineDash([]);
  }
  const radius = world.kind === "mesh" ? 4 : Math.max(2.5, Math.min(camera.scale * 0.3, 12));
  pen.lineWidth = radius / 2;
  for (const spot of shown.flat()) {
    pen.beginPath();
    circle(sheet, spot, radius);
    pen.stroke();
  }
}

/**
 * Has `paint` fill in an image, and stretches that over a part of the screen.
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number]} size Of the image.
 * @param {[number, number, number, number]} area Its x, y, width and height on the screen.
 * @param {(pixels: Uint32Array) => void} paint
 */
export function drawPixels(pen, [width, height], area, paint) {
  if (width < 1 || height < 1) return;
  const image = new ImageData(width, height);
  paint(new Uint32Array(image.data.buffer));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = area[2] < 2 * width;
  pen.drawImage(canvas, ...area);
}

/**
 * Evenly spaced spots from one to the other, both included.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} spacing The most between two.
 * @returns {Spot[]}
 */
export function spotsBetween(from, to, spacing) {
  const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / spacing));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
    level: to.level,
  }));
}

/**
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 * @returns {Bounds}
 */
export function boundsOf(xs, ys) {
  const bounds = { left: xs[0] ?? 0, top: ys[0] ?? 0, right: xs[0] ?? 0, bottom: ys[0] ?? 0 };
  for (let i = 1; i < xs.length; i++) {
    bounds.left = Math.min(bounds.left, xs[i]);
    bounds.right = Math.max(bounds.right, xs[i]);
    bounds.top = Math.min(bounds.top, ys[i]);
    bounds.bottom = Math.max(bounds.bottom, ys[i]);
  }
  return bounds;
}
