// The ruling on show, and the buttons that put it right. Each press names it, so none can hit another.
import { press } from "../connection.js";
import { classes, html, useRef } from "../ui.js";
import { Avatar, Icon } from "./art.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { VERDICTS } from "./talk.js";

export function Ruling({ view: { ruling, players } }) {
  if (!ruling) return null;
  const [icon, words] = VERDICTS[ruling.verdict];
  return html`
    <p id="ruling" class="ruling ${ruling.verdict}">
      <span class="unseen">Last ruling${ruling.player && `, for ${ruling.player}`}: </span>
      ${ruling.player && html`<${Avatar} name=${ruling.player} players=${players} />`}
      ${ruling.text ? html`<q>${ruling.text}</q>` : html`<span>No answer</span>`}
      <span class="verdict"><${Icon} name=${icon} /><span class="unseen">${words}</span></span>
    </p>
  `;
}

/** A button that would change nothing is pale. It still works, so that the host can say why. */
export function Corrections({ view: { ruling, undo, players }, seat }) {
  const dialog = useRef();
  const claimed = useRef(); // The ruling on show when the dialog opened: play goes on behind it.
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
  const claim = () => {
    if (seat) return press("claim", null, ruling?.id);
    claimed.current = ruling;
    dialog.current.querySelector("p").textContent = consequence(ruling);
    dialog.current.showModal();
  };
  return html`
    <${Button} icon="undo" tone=${undo === null ? "idle" : ""} onClick=${() => press("undo", null, undo)}
      >Undo<//
    >
    ${correct("counts", "yes", "go", "That counts")} ${correct("not_counts", "no", "stop", "Doesn't count")}
    ${correct("claim", "me", "", "That was me", claim)}
    <${Dialog} handle=${dialog} title="Who said it?" before=${html`<p></p>`}>
      ${players.map(
        (name) => html`
          <${Button}
            key=${name}
            icon=${html`<${Avatar} name=${name} players=${players} />`}
            onClick=${() => press("claim", name, claimed.current?.id)}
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
  return ruling.replays
    ? `The host is sure that ${ruling.player} said “${ruling.text}”, so the card will be played again.`
    : `“${ruling.text}” goes to whoever you tap.`;
}
