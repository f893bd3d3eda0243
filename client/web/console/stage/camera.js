/** Which part of the plan is on the screen. Screen positions are in CSS pixels. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit of the plan. */
  scale = 1;
  width = 1;
  height = 1;

  /** @param {number} x */
  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /** @param {number} x */
  planX(x) {
    return (x - this.width / 2) / this.scale + this.x;
  }

  /** @param {number} y */
  planY(y) {
    return (y - this.height / 2) / this.scale + this.y;
  }

  /** @returns {Bounds} */
  visible() {
    const [left, top] = [this.planX(0), this.planY(0)];
    return { left, top, right: this.planX(this.width), bottom: this.planY(this.height) };
  }

  /** @param {Bounds} bounds */
  scaleToFit({ left, top, right, bottom }) {
    const room = [Math.max(this.width - 56, 50), Math.max(this.height - 150, 50)];
    const scale = Math.min(room[0] / (right - left), room[1] / (bottom - top));
    return Number.isFinite(scale) ? scale : 1;
  }

  /** @param {Bounds} bounds */
  fit(bounds) {
    this.scale = this.scaleToFit(bounds);
    this.x = (bounds.left + bounds.right) / 2;
    this.y = (bounds.top + bounds.bottom) / 2 - 8 / this.scale;
  }

  /**
   * Keeps what is at that screen position there.
   * @param {number} scale
   * @param {number} x
   * @param {number} y
   */
  zoomTo(scale, x, y) {
    const [planX, planY] = [this.planX(x), this.planY(y)];
    this.scale = scale;
    this.x += planX - this.planX(x);
    this.y += planY - this.planY(y);
  }
}
