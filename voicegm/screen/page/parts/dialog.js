import { html } from "../ui.js";
import { Icon } from "./art.js";

/** Closes on any of its buttons, on Escape, and on a tap outside. */
export function Dialog({ handle, title, before, after, children }) {
  const dismiss = ({ target, currentTarget: dialog }) => {
    if (target === dialog || target.closest("button")) dialog.close();
  };
  return html`
    <dialog ref=${handle} aria-label=${title} onClick=${dismiss}>
      <div class="panel">
        <h2>${title}</h2>
        ${before}
        <div class="choices">${children}</div>
        ${after}
        <button type="button" class="button round close" aria-label="Close"><${Icon} name="no" /></button>
      </div>
    </dialog>
  `;
}
