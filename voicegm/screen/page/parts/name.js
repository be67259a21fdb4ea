import { html } from "../ui.js";
import { Button } from "./button.js";

const NAME_CHARACTERS = 24;

/** A box for a player's own name. */
export function NameForm({ name = "", label, give }) {
  const submit = (event) => {
    event.preventDefault();
    const player = event.target.elements.player.value.trim();
    if (player) give(player);
  };
  return html`
    <form class="typing" onSubmit=${submit}>
      <input
        name="player"
        aria-label="Your name"
        placeholder="Your name"
        defaultValue=${name}
        maxlength=${NAME_CHARACTERS}
        autocomplete="off"
      />
      <${Button} type="submit" icon="send" tone="bold">${label}<//>
    </form>
  `;
}
