// The second tap of a double tap would land on whatever the first one brought. It is dropped here, before any handler.

const DOUBLE_MS = 450;
const NEAR_PIXELS = 24;

/** Something with `data-repeats` takes a second tap, unless it has only just come under the finger. So does the goal beside a piece. */
export function dropDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0, control: /** @type {Element | null} */ (null) };
  /** @param {MouseEvent} event */
  const judge = (event) => {
    if (!event.detail) return; // a key made this click
    const control = /** @type {Element} */ (event.target).closest("button, a");
    const soon = event.timeStamp - last.at < DOUBLE_MS;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PIXELS;
    const goesOn = control !== last.control && control?.matches(".cell.target") && last.control?.matches(".cell");
    if (soon && near && !goesOn && !(control === last.control && control?.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY, control };
    }
  };
  addEventListener("click", judge, true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
}
