// This page's own part at the table: whether it is listening, whose seat it is, and that player's button.
import { buzz } from "../connection.js";
import { gameParts } from "../games.js";
import { canListen, isSeat, listen, stopListening, take } from "../role.js";
import { classes, html } from "../ui.js";
import { Animal, animalName, Icon, Player } from "./art.js";
import { Button } from "./button.js";

const FAULTS = {
  lost: "The microphone has stopped.",
  refused: "The microphone is blocked. Tap the icon beside this page's address, and allow it.",
  missing: "This device has no microphone.",
  busy: "The microphone would not open. A call or another app may be using it.",
};

export function MicrophoneFault({ role }) {
  const fault = FAULTS[role.microphone];
  if (!fault) return null;
  return html`
    <p class="notice">
      <span>${fault}</span>
      <${Button} icon="microphone" tone="bold" onClick=${listen}>Start listening<//>
    </p>
  `;
}

export function OwnPart({ view, site, role, connected }) {
  const on = role.microphone === "on";
  const words = role.microphone === "opening" ? "Allow the microphone" : on ? "Listening" : "Mic off";
  return html`
    <section class="own" aria-label="This device">
      ${isSeat(role) && html`<${Owner} view=${view} role=${role} />`}
      ${
        site.hears &&
        canListen() &&
        html`
          <button
            type="button"
            class=${classes("button listening", { on: on && connected })}
            onClick=${on ? stopListening : listen}
          >
            <${Icon} name=${on ? "microphone" : "muted"} />${on && !connected ? "Not connected" : words}
          </button>
        `
      }
    </section>
  `;
}

function Owner({ view, role: { player, avatar } }) {
  if (player === null) {
    const request =
      view.stage === "lobby" ? "Say your name when asked" : "Say “game master, add” and your name";
    const name = animalName(avatar);
    return html`
      <${Animal} index=${avatar} /><b>${request}</b>
      <${Button} icon="me" onClick=${() => take({ player: name, avatar })}>I'm ${name}<//>
    `;
  }
  const { news } = gameParts(view.game);
  const playing = view.stage === "playing" && view.board;
  return html`
    <${Player} name=${player} players=${view.players} />
    ${playing && html`<b>${view.players.includes(player) ? news(view, player) : "Not in this game"}</b>`}
  `;
}

/** Like a player's key. It acts on the way down, as a key does, and by a click only from the keyboard. */
export function Buzzer() {
  return html`
    <${Button}
      icon="me"
      tone="bold large buzzer"
      onPointerDown=${buzz}
      onClick=${({ detail }) => detail || buzz()}
    >
      It's me speaking!
    <//>
  `;
}
