// This page's own part at the table: whether it is listening, whose seat it is, and that player's button.
import { buzz } from "../connection.js";
import { gameParts } from "../games.js";
import { canListen, isSeat, listen, stopListening, take } from "../role.js";
import { classes, html } from "../ui.js";
import { Animal, animalName, Icon, Player } from "./art.js";
import { Button } from "./button.js";

const IN_GAME = ["playing", "paused"];

export function OwnPart({ view, site, seats, role, connected }) {
  const hears = site.hears && canListen() && seats.own !== "left";
  return html`
    <section class="own" aria-label="This device">
      ${isSeat(role) && html`<${Owner} view=${view} role=${role} />`}
      ${hears && html`<${Listening} role=${role} fault=${seats.fault} connected=${connected} />`}
    </section>
  `;
}

function Listening({ role: { microphone, listens }, fault, connected }) {
  const [words, on] = !listens
    ? ["Start listening", false]
    : !connected
      ? ["Not connected", true]
      : microphone === "on"
        ? [["silent", "late"].includes(fault) ? "Not heard" : "Listening", true]
        : microphone === "opening"
          ? ["Allow the microphone", true]
          : ["Start listening", false];
  return html`
    <button
      type="button"
      class=${classes("button listening", { on: microphone === "on" })}
      onClick=${on ? stopListening : listen}
    >
      <${Icon} name=${microphone === "on" ? "microphone" : "muted"} />${words}
    </button>
  `;
}

function Owner({ view, role: { player, avatar } }) {
  return player === null
    ? html`<${Animal} index=${avatar} />`
    : html`<${Player} name=${player} view=${view} />`;
}

/** What this seat's player should know or do now. */
export function News({ view, seats, role }) {
  const { player, avatar } = role;
  if (player === null) {
    const name = animalName(avatar);
    return html`
      <p class="news">
        ${view.stage === "lobby" ? "Say your name when asked" : "Say “game master, add” and your name"}
        <${Button} icon="me" onClick=${() => take({ player: name, avatar })}>I'm ${name}<//>
      </p>
    `;
  }
  if (seats.own === "left" || (IN_GAME.includes(view.stage) && !view.players.includes(player)))
    return html`
      <p class="news">
        You are not in this game
        <${Button} icon="add" tone="bold" onClick=${() => take(role)}>Join<//>
      </p>
    `;
  if (view.stage !== "playing" || !view.board) return null;
  const { news, isTurn } = gameParts(view.game);
  const turn = isTurn(view, player);
  return html`<p class=${classes("news", { turn })} role=${turn ? "status" : null}>${news(view, player)}</p>`;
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
