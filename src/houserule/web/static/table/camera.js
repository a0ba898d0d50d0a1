// Which part of the table is in view, and the mouse and fingers that move it.

const MARGIN = 1.025;
/** The most pixels to one of the scene's units. */
const CLOSEST = 70;
/** Pixels that a pointer may wander in a tap. */
const WOBBLE = 6;

const between = (least, value, most) => Math.max(least, Math.min(most, value));

export class Camera {
  /** The scene's units in one pixel. */
  pixel = 1;
  /** The radius of a unit's number, in the scene's units. */
  markSize = 1;

  #surface;
  #layers;
  #size = [0, 0];
  #centre = [0, 0];
  #zoom = 1;
  #pointers = new Map();
  #press = null;
  #tapped = null;

  /** `hands.grab` gives a grip or null, and `hands.tap` and `hands.hover` are told of pointer events. */
  constructor(surface, layers, hands) {
    this.#surface = surface;
    this.#layers = layers;
    new ResizeObserver(() => this.#aim()).observe(surface);
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    surface.addEventListener("pointermove", (event) => this.#move(event, hands));
    surface.addEventListener("pointerup", (event) => this.#up(event));
    // Only a click says whether it is the second half of a double one.
    surface.addEventListener("click", () => this.#tapped && hands.tap(this.#tapped));
    surface.addEventListener("pointercancel", (event) => this.#up(event));
    surface.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hands.hover(null));
    const wheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-between(-60, event.deltaY * (event.deltaMode ? 20 : 1), 60) / 300), this.pointAt(event));
    };
    surface.addEventListener("wheel", wheel, { passive: false });
  }

  frame(width, depth) {
    if (width === this.#size[0] && depth === this.#size[1]) return;
    this.#size = [width, depth];
    this.fit();
  }

  fit() {
    this.#zoom = 1;
    this.#aim();
  }

  /** The point stays where it is on the screen. */
  zoom(factor, about = this.#centre) {
    const before = this.#zoom;
    this.#zoom = between(1, before * factor, Math.max(1, CLOSEST * this.pixel * before));
    this.#centre = this.#centre.map((at, axis) => about[axis] + ((at - about[axis]) * before) / this.#zoom);
    this.#aim();
  }

  /** Looks at a point, with `span` units across the narrower way if that is given. */
  look(point, span) {
    const { width, height } = this.#surface.getBoundingClientRect();
    if (span && width && height) this.#zoom = Math.max(1, (this.#zoom * this.pixel * Math.min(width, height)) / span);
    this.#centre = [...point];
    this.#aim();
  }

  /** Pans only if the point is near the edge of the view, or past it. */
  reveal(point) {
    const { width, height } = this.#surface.getBoundingClientRect();
    const isOut = [width, height].some((px, axis) => Math.abs(point[axis] - this.#centre[axis]) > 0.42 * px * this.pixel);
    if (isOut) this.look(point);
  }

  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#surface.getBoundingClientRect();
    const [x, y] = this.#centre;
    return [x + (clientX - left - width / 2) * this.pixel, y - (clientY - top - height / 2) * this.pixel];
  }

  #aim() {
    const { width, height } = this.#surface.getBoundingClientRect();
    if (!(width && height && this.#size[0] && this.#size[1])) return;
    this.pixel = (MARGIN * Math.max(this.#size[0] / width, this.#size[1] / height)) / this.#zoom;
    const spans = [width * this.pixel, height * this.pixel];
    this.#centre = this.#centre.map((at, axis) => {
      const slack = Math.max(0, (MARGIN * this.#size[axis] - spans[axis]) / 2);
      return between(this.#size[axis] / 2 - slack, at, this.#size[axis] / 2 + slack);
    });
    const box = [this.#centre[0] - spans[0] / 2, -this.#centre[1] - spans[1] / 2, ...spans];
    for (const layer of this.#layers) layer.setAttribute("viewBox", box.join(" "));
    this.markSize = this.pixel * between(7, (Math.max(...this.#size) / this.pixel) / 90, 11);
    this.#surface.classList.toggle("zoomed", this.#zoom > 1);
    this.#surface.style.setProperty("--mark", this.markSize);
  }

  #down(event) {
    this.#tapped = null;
    if (event.button > 1) return;
    this.#pointers.set(event.pointerId, event);
    this.#press = { event, isDrag: this.#pointers.size > 1, grip: null };
    this.#surface.setPointerCapture(event.pointerId);
  }

  #move(event, hands) {
    const [last, press] = [this.#pointers.get(event.pointerId), this.#press];
    if (!last || !press) return event.pointerType === "touch" || hands.hover(event);
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!press.isDrag) {
      if (gap(event, press.event) < WOBBLE) return;
      press.isDrag = true;
      press.grip = press.event.button ? null : hands.grab(press.event);
    }
    this.#pointers.set(event.pointerId, event);
    if (press.grip) return press.grip.move(this.pointAt(event));
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) this.zoom(gap(event, other) / (gap(last, other) || 1), this.pointAt(other));
    const [from, to] = [this.pointAt(last), this.pointAt(event)];
    this.look(this.#centre.map((at, axis) => at + (from[axis] - to[axis]) / this.#pointers.size));
  }

  #up(event) {
    const press = this.#press;
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size) return;
    this.#press = null;
    if (event.type === "pointercancel") return;
    if (press.isDrag) press.grip?.drop(this.pointAt(event));
    else this.#tapped = press.event;
  }
}
