import { html } from "../ui.js";
import { Icon } from "./art.js";

/** `tone` is go, stop or bold. Every button has a picture as well as its words. */
export function Button({ icon, tone = "", children, ...rest }) {
  return html`
    <button type="button" class="button ${tone}" ...${rest}>
      ${typeof icon === "string" ? html`<${Icon} name=${icon} />` : icon}<span>${children}</span>
    </button>
  `;
}
