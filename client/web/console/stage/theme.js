// The colours of maps, in light and dark. The page's own are in style.css.

/** @typedef {typeof LIGHT} Theme */

const LIGHT = {
  name: "light",
  /** Open terrain that costs 1/2, 1, 2, 4, 8, and 16 or more. @type {Rgb[]} */
  costs: [
    [255, 224, 158],
    [247, 244, 232],
    [206, 226, 174],
    [141, 190, 141],
    [196, 170, 132],
    [158, 120, 96],
  ],
  /** @type {Rgb} */
  wall: [62, 73, 92],
  /** Other blocked terrains take these in turn. @type {Rgb[]} */
  blocked: [
    [70, 112, 88],
    [122, 98, 128],
    [150, 156, 164],
    [156, 203, 232],
    [120, 96, 78],
    [104, 116, 140],
    [96, 128, 128],
    [128, 182, 222],
  ],
  /** From near to far. @type {Rgb[]} */
  reach: [
    [255, 214, 74],
    [255, 122, 69],
    [214, 58, 132],
    [98, 62, 200],
  ],
  /** @type {Rgb} */
  road: [96, 110, 134],
  seam: "#18212f1c",
  meshSeam: "#3e495c70",
  ink: "#18212f",
  casing: "#ffffff",
  path: "#f0452c",
  flow: "#2447b8",
  link: "#8b3fe0",
  danger: "#dc3a24",
};

/** @type {Theme} */
const DARK = {
  name: "dark",
  costs: [
    [150, 134, 96],
    [88, 102, 116],
    [70, 108, 98],
    [42, 100, 80],
    [104, 88, 74],
    [112, 72, 58],
  ],
  wall: [25, 31, 43],
  blocked: [
    [20, 44, 36],
    [50, 36, 58],
    [28, 32, 40],
    [24, 54, 88],
    [48, 36, 28],
    [34, 40, 58],
    [24, 46, 48],
    [18, 41, 70],
  ],
  reach: LIGHT.reach,
  road: [132, 154, 192],
  seam: "#0b0f1660",
  meshSeam: "#a0acc070",
  ink: "#ffffff",
  casing: "#0b0f16",
  path: "#ffc247",
  flow: "#9fd4ff",
  link: "#c79bff",
  danger: "#ff6a55",
};

const preference = matchMedia("(prefers-color-scheme: dark)");

export function currentTheme() {
  const name = localStorage.getItem("theme") ?? (preference.matches ? "dark" : "light");
  return name === "dark" ? DARK : LIGHT;
}

/**
 * Follows the system's choice until `button` is pressed.
 * @param {HTMLElement} button
 * @param {() => void} onChange
 */
export function followTheme(button, onChange) {
  const other = () => (currentTheme() === DARK ? "Light" : "Dark");
  const apply = () => {
    document.documentElement.dataset.theme = currentTheme().name;
    button.textContent = other();
    onChange();
  };
  button.addEventListener("click", () => {
    localStorage.setItem("theme", other().toLowerCase());
    apply();
  });
  preference.addEventListener("change", apply);
  apply();
}

/**
 * @param {Rgb[]} stops
 * @param {number} share From 0 to 1.
 * @returns {Rgb}
 */
export function blend(stops, share) {
  const at = Math.max(0, Math.min(1, share)) * (stops.length - 1);
  const index = Math.min(stops.length - 2, Math.floor(at));
  /** @param {number} i */
  const mix = (i) =>
    Math.round(stops[index][i] + (stops[index + 1][i] - stops[index][i]) * (at - index));
  return [mix(0), mix(1), mix(2)];
}

/**
 * As a pixel of an ImageData's Uint32Array.
 * @param {Rgb} colour
 */
export const pack = ([r, g, b], alpha = 255) => ((alpha << 24) | (b << 16) | (g << 8) | r) >>> 0;

/** @param {number} pixel */
export const css = (pixel) =>
  `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255} / ${(pixel >>> 24) / 255})`;
