// The game's rules, in a panel that stays until it is closed. It is not modal, so captions are still announced.
import { html } from "../ui.js";
import { Icon } from "./art.js";

/** Waits until the dialog that it may have been chosen from has closed. */
export function openRules() {
  setTimeout(() => {
    const panel = document.getElementById("rules");
    panel?.showPopover();
    panel?.focus();
  });
}

export function Rules({ rules }) {
  return html`
    <section id="rules" class="rules panel" popover="auto" tabindex="0" aria-label="How to play">
      <h2>How to play</h2>
      <button type="button" class="button round close" aria-label="Close the rules" popovertarget="rules">
        <${Icon} name="no" />
      </button>
      ${rules.map((rule) => html`<p>${rule}</p>`)}
    </section>
  `;
}
