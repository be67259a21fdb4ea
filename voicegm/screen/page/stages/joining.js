// Choosing what this page is: the table's microphone, or a player's seat.
import { Animal, ANIMALS, animalName, Avatar, Emoji, Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { Invitation } from "../parts/invitation.js";
import { NameForm } from "../parts/name.js";
import { canListen, choose, take } from "../role.js";
import { html, useState } from "../ui.js";
import { Warning } from "./warning.js";

export function Joining({ view, site, seats, role }) {
  const [wanted, want] = useState(null);
  const pick = (choice) => {
    if (site.hears && site.secure && !canListen()) want(choice);
    else takeHere(choice, site.hears && canListen());
  };
  if (wanted)
    return html`<${Warning}
      site=${site}
      wanted=${wanted}
      back=${() => want(null)}
      stay=${() => takeHere(wanted, false)}
    />`;
  const seating = site.link && html`<${Seating} view=${view} seats=${seats} pick=${pick} />`;
  const phoneFirst = role.choosing || seats.table;
  return html`
    <div class="joining">
      ${phoneFirst && seating}
      ${site.hears === "table" && html`<${Table} site=${site} taken=${seats.table} invites=${!phoneFirst} pick=${pick} />`}
      ${!phoneFirst && seating}
      ${
        view.games.length > 0 &&
        html`<p><${Button} icon="expand" onClick=${() => choose(false)}>Just watch<//></p>`
      }
    </div>
  `;
}

function Table({ site, taken, invites, pick }) {
  const meaning = taken
    ? "Another page is the table's microphone and loudspeaker. This one would take over."
    : "This device becomes the host's microphone and loudspeaker. Turn its sound up.";
  return html`
    <section class="panel">
      <h2><${Emoji} name="megaphone" /> In the middle of the table?</h2>
      <${Button} icon="microphone" tone=${taken ? "" : "bold large"} onClick=${() => pick({ table: true })}>
        Start listening
      <//>
      <p>${meaning}</p>
      ${site.link && invites && html`<${Invitation} site=${site} />`}
    </section>
  `;
}

/** With no microphone to say a name into, the animal's name will do. */
function takeHere(choice, listening) {
  const nameless = choice.avatar !== undefined && !listening;
  take(nameless ? { ...choice, player: animalName(choice.avatar) } : choice, listening);
}

function Seating({ view, seats, pick }) {
  const seat = (player) => html`
    <${Button}
      key=${player}
      icon=${html`<${Avatar} name=${player} players=${view.players} />`}
      disabled=${seats.held.includes(player)}
      onClick=${() => pick({ player })}
    >
      ${player}${seats.held.includes(player) && html`<small>has a phone</small>`}
    <//>
  `;
  const animal = (_, avatar) => {
    const taken = seats.animals.includes(avatar);
    const label = animalName(avatar) + (taken ? ", taken" : "");
    return html`
      <button type="button" aria-label=${label} disabled=${taken} onClick=${() => pick({ avatar })}>
        <${Animal} index=${avatar} />${taken && html`<${Icon} name="no" />`}
      </button>
    `;
  };
  return html`
    <section class="panel">
      <h2><${Emoji} name="mobile-phone" /> Whose phone is this?</h2>
      ${view.players.length > 0 && html`<div class="choices">${view.players.map(seat)}</div>`}
      <${NameForm} label="Take a seat" give=${(player) => pick({ player })} />
      <p><${Icon} name="speak" /> Or tap an animal, and say your name.</p>
      <div class="animals">${ANIMALS.map(animal)}</div>
    </section>
  `;
}

export function Stale() {
  return html`
    <section class="moment">
      <h2 class="shout">Scan the new code</h2>
      <p>This link is out of date. The code is on the game's screen, and in its terminal.</p>
    </section>
  `;
}
