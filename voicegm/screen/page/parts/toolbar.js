// The table's buttons, and the two dialogs that they open.
import { press } from "../connection.js";
import { choose, isSeat, leave } from "../role.js";
import { html, useRef } from "../ui.js";
import { Avatar, Icon } from "./art.js";
import { Button } from "./button.js";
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
  const claim = useRef();
  const more = useRef();
  const claimed = () => (role.player ? press("claim") : claim.current.showModal());
  const paused = view.stage === "paused";
  return html`
    <nav class="toolbar" aria-label="Table buttons">
      ${
        inGame &&
        html`
          <${Button} icon=${paused ? "play" : "pause"} onClick=${() => press(paused ? "resume" : "pause")}>
            ${paused ? "Resume" : "Pause"}
          <//>
          <${Button} icon="undo" onClick=${() => press("undo")}>Undo<//>
          <${Button} icon="yes" tone="go" onClick=${() => press("counts")}>That counts<//>
          <${Button} icon="no" tone="stop" onClick=${() => press("not_counts")}>Doesn't count<//>
          <${Button} icon="me" aria-haspopup=${role.player ? null : "dialog"} onClick=${claimed}>
            That was me
          <//>
        `
      }
      <${Button} icon="more" aria-haspopup="dialog" onClick=${() => more.current.showModal()}>More<//>
    </nav>
    <${Dialog} handle=${claim} title="Who said it?">
      ${view.players.map(
        (name) => html`
          <${Button}
            key=${name}
            icon=${html`<${Avatar} name=${name} players=${view.players} />`}
            onClick=${() => press("claim", name)}
          >
            ${name}
          <//>
        `,
      )}
    <//>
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

/** Closes on any of its buttons, on Escape, and on a tap outside. */
function Dialog({ handle, title, after, children }) {
  const dismiss = ({ target }) => {
    if (target === handle.current || target.closest("button")) handle.current.close();
  };
  return html`
    <dialog ref=${handle} aria-label=${title} onClick=${dismiss}>
      <div class="panel">
        <h2>${title}</h2>
        <div class="choices">${children}</div>
        ${after}
        <button type="button" class="button round close" aria-label="Close"><${Icon} name="no" /></button>
      </div>
    </dialog>
  `;
}
