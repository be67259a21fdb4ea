// The table's buttons.
import { press } from "../connection.js";
import { choose, hasRole, leave, rename } from "../role.js";
import { html, useRef } from "../ui.js";
import { Button } from "./button.js";
import { Corrections } from "./corrections.js";
import { Dialog } from "./dialog.js";
import { Invitation } from "./invitation.js";
import { NameForm } from "./name.js";
import { openRules } from "./rules.js";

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
  const naming = useRef();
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
          <${Button} key=${command} icon=${icon} onClick=${() => run(command)}>${label}<//>
        `,
      )}
      ${role.player && html`<${Button} icon="me" onClick=${() => naming.current.showModal()}>Correct my name<//>`}
      <${ChangeRole} site=${site} role=${role} />
      ${
        document.fullscreenEnabled &&
        html`<${Button} icon="expand" onClick=${toggleFullScreen}>Full screen<//>`
      }
    <//>
    ${
      role.player &&
      html`<${Dialog}
        handle=${naming}
        title="Correct my name"
        before=${html`<${NameForm} key=${role.player} name=${role.player} label="Correct it" give=${rename} />`}
      />`
    }
  `;
}

function ChangeRole({ site, role }) {
  if (hasRole(role))
    return html`<${Button} icon="muted" onClick=${leave}
      >${role.table ? "Stop listening" : "Leave the seat"}<//
    >`;
  const offer = (icon, label) => html`<${Button} icon=${icon} onClick=${() => choose(true)}>${label}<//>`;
  return [
    site.link && offer("phone", "Take a seat"),
    site.hears === "table" && offer("microphone", "Listen here"),
  ];
}

function run(command) {
  press(command);
  if (command === "rules") openRules();
}

function offered(command, view, inGame) {
  if (command === "describe") return inGame && Boolean(view.board?.card);
  return inGame || (view.games.length > 0 && ["repeat", "commands", "quit"].includes(command));
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
