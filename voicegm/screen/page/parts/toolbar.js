// The table's buttons, and the two dialogs that they open.
import { press } from "../connection.js";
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

export function Toolbar({ view, link, inGame }) {
  const claim = useRef();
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
          <${Button} icon="undo" onClick=${() => press("undo")}>Undo<//>
          <${Button} icon="yes" tone="go" onClick=${() => press("counts")}>That counts<//>
          <${Button} icon="no" tone="stop" onClick=${() => press("not_counts")}>Doesn't count<//>
          <${Button} icon="me" aria-haspopup="dialog" onClick=${() => claim.current.showModal()}>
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
    <${Dialog} handle=${more} title="More" after=${link && html`<${Invitation} link=${link} />`}>
      ${MORE.filter(([command]) => offered(command, view, inGame)).map(
        ([command, icon, label]) => html`
          <${Button} key=${command} icon=${icon} onClick=${() => press(command)}>${label}<//>
        `,
      )}
      ${
        document.fullscreenEnabled &&
        html`<${Button} icon="expand" onClick=${toggleFullScreen}>Full screen<//>`
      }
    <//>
  `;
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
