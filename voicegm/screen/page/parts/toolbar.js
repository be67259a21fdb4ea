// The table's buttons.
import { press } from "../connection.js";
import { choose, isSeat, leave } from "../role.js";
import { html, useRef } from "../ui.js";
import { Button } from "./button.js";
import { Corrections } from "./corrections.js";
import { Dialog } from "./dialog.js";
import { Invitation } from "./invitation.js";

const MORE = [
  ["repeat", "repeat", "Say it again"],
  ["describe", "speak", "Describe the picture"],
  ["rules", "rules", "Rules"],
  ["commands", "microphone", "What can I say?"],
  ["score", "score", "Score"],
  ["skip", "skip", "Skip"],
  ["pass", "pass", "Pass"],
  ["new_game", "add", "New game"],
  ["quit", "quit", "Quit"],
];

export function Toolbar({ view, site, role, inGame }) {
  const more = useRef();
  const paused = view.stage === "paused";
  return html`
    <nav class="toolbar" aria-label="Table buttons">
      ${
        inGame &&
        html`
          <${Button} icon=${paused ? "play" : "pause"} onClick=${() => press(paused ? "resume" : "pause")}>
            ${paused ? "Resume" : "Pause"}
          <//>
          <${Corrections} view=${view} seat=${role.player} />
        `
      }
      <${Button} icon="more" aria-haspopup="dialog" onClick=${() => more.current.showModal()}>More<//>
    </nav>
    <${Dialog} handle=${more} title="More" after=${site.link && html`<${Invitation} site=${site} />`}>
      ${MORE.filter(([command]) => offered(command, view, inGame)).map(
        ([command, icon, label]) => html`
          <${Button} key=${command} icon=${icon} onClick=${() => press(command)}>${label}<//>
        `,
      )}
      <${ChangeRole} site=${site} role=${role} />
      ${
        document.fullscreenEnabled &&
        html`<${Button} icon="expand" onClick=${toggleFullScreen}>Full screen<//>`
      }
    <//>
  `;
}

function ChangeRole({ site, role }) {
  if (role.table || isSeat(role))
    return html`<${Button} icon="muted" onClick=${leave}
      >${role.table ? "Stop listening" : "Leave the seat"}<//
    >`;
  if (!site.link && site.hears !== "table") return null;
  return html`<${Button} icon="phone" onClick=${() => choose(true)}
    >${site.link ? "Take a seat" : "Listen here"}<//
  >`;
}

function offered(command, view, inGame) {
  if (command === "describe") return inGame && Boolean(view.board?.card);
  return inGame || ["repeat", "commands", "quit"].includes(command);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
