import { element, find } from "../dom.js";
import { Camera } from "./camera.js";
import { currentTheme } from "./theme.js";

// A scene that takes longer to draw is moved as a picture, and drawn again once the view rests.
const FRAME_BUDGET_MS = 10;
const REST_MS = 120;

/**
 * Two canvases: the scene, which is the map and what covers it, and the marks, which change at every
 * frame. Fires "view" when the camera or the level changes.
 */
export class Stage extends EventTarget {
  camera = new Camera();
  level = 0;
  /** @type {World | undefined} */
  world;
  /** Drawn in order. @type {((sheet: Sheet) => void)[]} */
  sceneLayers = [];
  /** @type {((sheet: Sheet) => void)[]} */
  markLayers = [];
  surface = find("marks", HTMLCanvasElement);
  #scene = find("scene", HTMLCanvasElement);
  #drawnAt = new Camera();
  #sceneMs = 0;
  #sceneIsStale = false;
  #frame = 0;
  #rest = 0;

  constructor() {
    super();
    new ResizeObserver(() => this.#measure()).observe(element("stage"));
  }

  /** @param {World | undefined} world */
  show(world) {
    this.world = world;
    this.level = Math.min(this.level, (world?.levels ?? 1) - 1);
    this.redrawScene();
  }

  /** @param {number} level */
  setLevel(level) {
    this.level = Math.max(0, Math.min(level, (this.world?.levels ?? 1) - 1));
    this.redrawScene();
    this.dispatchEvent(new Event("view"));
  }

  fit() {
    this.#measure();
    if (this.world) this.camera.fit(this.world.bounds);
    this.moved();
  }

  /** @param {number} factor */
  zoom(factor, x = this.camera.width / 2, y = this.camera.height / 2) {
    if (!this.world) return;
    const whole = this.camera.scaleToFit(this.world.bounds);
    const most = whole * Math.max(8, Math.sqrt(this.world.size) * 4);
    this.camera.zoomTo(Math.max(whole / 4, Math.min(this.camera.scale * factor, most)), x, y);
    this.moved();
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.camera.x += dx / this.camera.scale;
    this.camera.y += dy / this.camera.scale;
    this.moved();
  }

  moved() {
    clearTimeout(this.#rest);
    if (this.#sceneMs < FRAME_BUDGET_MS) this.#sceneIsStale = true;
    else this.#rest = setTimeout(() => this.redrawScene(), REST_MS);
    this.redrawMarks();
    this.dispatchEvent(new Event("view"));
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Spot}
   */
  spotAt({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    const { camera, level } = this;
    return { x: camera.planX(clientX - left), y: camera.planY(clientY - top), level };
  }

  /** @returns {Spot} */
  centre() {
    return { x: this.camera.x, y: this.camera.y, level: this.level };
  }

  redrawScene() {
    this.#sceneIsStale = true;
    this.redrawMarks();
  }

  redrawMarks() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #measure() {
    this.camera.width = this.surface.clientWidth;
    this.camera.height = this.surface.clientHeight;
    this.redrawScene();
  }

  #draw() {
    this.#frame = 0;
    const { camera } = this;
    if (this.#sceneIsStale) {
      this.#sceneIsStale = false;
      const start = performance.now();
      this.#drawLayers(this.#scene, this.sceneLayers);
      this.#sceneMs = performance.now() - start;
      Object.assign(this.#drawnAt, camera);
    }
    const { left, top } = this.#drawnAt.visible();
    const shift = `translate(${camera.screenX(left)}px, ${camera.screenY(top)}px)`;
    this.#scene.style.transform = `${shift} scale(${camera.scale / this.#drawnAt.scale})`;
    this.#drawLayers(this.surface, this.markLayers);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {((sheet: Sheet) => void)[]} layers
   */
  #drawLayers(canvas, layers) {
    const { camera, level } = this;
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineCap = pen.lineJoin = "round";
    const sheet = { pen, camera, level, theme: currentTheme() };
    for (const layer of layers) {
      pen.save();
      layer(sheet);
      pen.restore();
    }
  }
}
