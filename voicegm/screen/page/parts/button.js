import { html } from "../ui.js";
import { Icon } from "./art.js";

const DOUBLE_MS = 400;
const SAME_SPOT = 24; // Pixels.

/** `tone` is go, stop or bold. Every button has a picture as well as its words. */
export function Button({ icon, tone = "", children, ...rest }) {
  return html`
    <button type="button" class="button ${tone}" ...${rest}>
      ${typeof icon === "string" ? html`<${Icon} name=${icon} />` : icon}<span>${children}</span>
    </button>
  `;
}

/** The second click is dropped wherever it lands: the first may have put another button under it. */
export function actOnceOnDoubleClicks() {
  const acts = ({ target }) => target.closest("button, dialog") && !target.closest("input, select, textarea");
  let last = null;
  const filter = (event) => {
    if (!event.detail || !acts(event)) return;
    // Touch screens do not always count their taps.
    const again =
      event.pointerType === "touch" &&
      event.timeStamp - last?.timeStamp < DOUBLE_MS &&
      Math.hypot(event.x - last.x, event.y - last.y) < SAME_SPOT;
    last = event;
    if (event.detail === 1 && !again) return;
    event.stopPropagation();
    event.preventDefault();
  };
  document.addEventListener("click", filter, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}
