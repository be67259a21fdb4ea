// What is wrong, and what to tap. Each notice goes when its cause does.
import { canListen, choose, forgetDismissal, hasRole, stopListening, take } from "../role.js";
import { html, useState } from "../ui.js";
import { Icon } from "./art.js";
import { Button } from "./button.js";

const OFFLINE = "The game has stopped or is out of reach. This page will pick it up when it is back.";
const NO_PAGE = "No page is listening.";
const MICROPHONE = {
  lost: "The microphone has stopped. Tap Start listening.",
  refused: "The microphone is blocked. Tap the icon beside the address, and allow it.",
  missing: "This device has no microphone.",
  busy: "The microphone would not open. A call or another app may be using it.",
};
const SOUND = {
  silent: "The game hears nothing from this microphone. Unmute it, or turn it off and on.",
  late: "This page's sound reaches the game too late. Move nearer the Wi-Fi.",
  quiet: "An iPhone plays quietly while it listens. Any other device that listens will speak instead.",
};

export function Notices({ stage, view, site, seats, role, connected, refused, needsTap }) {
  const [closed, close] = useState(null);
  if (["gone", "stale"].includes(stage)) return html`<div class="notices" role="alert"></div>`;
  const deaf = connected && site?.hears === "table" && seats?.listening === false;
  const mayListen = deaf && !hasRole(role) && stage !== "joining";
  const fault = connected && role.microphone === "on" && seats?.fault;
  const listenHere = () => (canListen() ? take({ table: true }, true) : choose(true));
  return html`
    <div class="notices" role="alert">
      <${Notice} icon="plug" text=${!connected && OFFLINE} />
      <${Notice} text=${role.dismissed}><${Close} onClick=${forgetDismissal} /><//>
      <${Notice} icon="muted" text=${MICROPHONE[role.microphone]}><${Close} onClick=${stopListening} /><//>
      <${Notice} icon="microphone" text=${fault !== closed && SOUND[fault]}
        ><${Close} onClick=${() => close(fault)}
      /><//>
      <${Notice} text=${view?.trouble || (mayListen && NO_PAGE)}>
        ${mayListen && html`<${Button} icon="microphone" tone="bold" onClick=${listenHere}>Start listening<//>`}
      <//>
      <${Notice} icon="phone" text=${needsTap && "Tap anywhere to keep this screen on."} />
      <${Notice} text=${refused} />
    </div>
  `;
}

/** A line icon is part of the script, so it still shows when the game's files are out of reach. */
function Notice({ icon = "warning", text, children }) {
  return text ? html`<p class="notice"><${Icon} name=${icon} /><span>${text}</span>${children}</p>` : null;
}

function Close({ onClick }) {
  return html`
    <button type="button" class="button round" aria-label="Close the notice" onClick=${onClick}>
      <${Icon} name="no" />
    </button>
  `;
}
