// The rulings, and the buttons that put them right. Each press names its ruling, so none can hit another.
import { press } from "../connection.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Avatar, Icon } from "./art.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { asShown, Verdict } from "./talk.js";

const OVERRULINGS = { counts: ["yes", "go", "That counts"], not_counts: ["no", "stop", "Doesn't count"] };

/** Play goes on behind a dialog, so it keeps what it was opened with. Gives the handle, that value and `open`. */
function useDialog() {
  const handle = useRef();
  const [opened, setOpened] = useState(null);
  useLayoutEffect(() => void (opened && handle.current.showModal()), [opened]);
  return [handle, opened?.value, (value) => setOpened({ value })];
}

/** The latest ruling. It opens the list of all that can still be changed. */
export function Ruling({ view: { rulings, players, board } }) {
  const [dialog, listed = [], open] = useDialog();
  const latest = asShown(rulings.at(-1), board);
  const entry = (ruling) => html`
    <li key=${ruling.id}>
      <p id="ruling-${ruling.id}" class="ruled"><${Ruled} ruling=${ruling} players=${players} /></p>
      <${Changes} ruling=${ruling} players=${players} />
    </li>
  `;
  return html`
    ${
      latest &&
      html`
        <button type="button" class="ruling" aria-haspopup="dialog" onClick=${() => open(rulings)}>
          <span id="ruling" class="ruled">
            <span class="unseen">Last ruling: </span><${Ruled} ruling=${latest} players=${players} />
          </span>
          <span class="change"><${Icon} name="edit" />Change</span>
        </button>
      `
    }
    <${Dialog}
      handle=${dialog}
      title="Change a ruling"
      before=${html`<ul class="rulings">
        ${listed.toReversed().map(entry)}
      </ul>`}
    />
  `;
}

function Ruled({ ruling: { player, text, verdict }, players }) {
  return html`
    ${player && html`<${Avatar} name=${player} players=${players} />`}
    <span class="said"
      >${player && html`<b><bdi>${player}</bdi>: </b>`}${text ? html`<q>${text}</q>` : "No answer"}</span
    >
    <${Verdict} kind=${verdict} />
  `;
}

function Changes({ ruling: { id, player, corrections }, players }) {
  const overrule = ([command, [icon, tone, label]]) =>
    corrections.includes(command) &&
    html`
      <${Button}
        icon=${icon}
        tone=${tone}
        aria-describedby="ruling-${id}"
        onClick=${() => press(command, null, id)}
        >${label}<//
      >
    `;
  const give = (name) => html`
    <${Button}
      icon=${html`<${Avatar} name=${name} players=${players} />`}
      aria-describedby="ruling-${id}"
      onClick=${() => press("credit", null, id, name)}
    >
      Give it to ${name}
    <//>
  `;
  return html`
    <div class="changes">
      ${Object.entries(OVERRULINGS).map(overrule)}
      ${corrections.includes("claim") && players.filter((name) => name !== player).map(give)}
    </div>
  `;
}

/** A button that would change nothing is pale. It still works, so that the host can say why. */
export function Corrections({ view: { rulings, undo, players }, seat }) {
  const ruling = rulings.at(-1);
  const [dialog, claimed, open] = useDialog();
  const correct = (command, icon, tone, label, act = () => press(command, null, ruling?.id)) => html`
    <${Button}
      icon=${icon}
      tone=${classes(tone, { idle: !ruling?.corrections.includes(command) })}
      aria-describedby=${ruling && "ruling"}
      onClick=${act}
    >
      ${label}
    <//>
  `;
  return html`
    <${Button} icon="undo" tone=${undo === null ? "idle" : ""} onClick=${() => press("undo", null, undo)}
      >Undo<//
    >
    ${Object.entries(OVERRULINGS).map(([command, look]) => correct(command, ...look))}
    ${correct("claim", "me", "", "That was me", seat ? undefined : () => open(ruling))}
    <${Dialog} handle=${dialog} title="Who said it?" before=${html`<p>${consequence(claimed)}</p>`}>
      ${players.map(
        (name) => html`
          <${Button}
            key=${name}
            icon=${html`<${Avatar} name=${name} players=${players} />`}
            onClick=${() => press("claim", name, claimed?.id)}
          >
            ${name}
          <//>
        `,
      )}
    <//>
  `;
}

function consequence(ruling) {
  if (!ruling?.corrections.includes("claim")) return "";
  return ruling.replays && ruling.player
    ? `The host is sure that ${ruling.player} said “${ruling.text}”, so the card will be played again. To hand it over instead, tap Change beside the ruling.`
    : `“${ruling.text}” goes to whoever you tap.`;
}
