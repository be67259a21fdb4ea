// What is always on the page: the title, the buttons, the stage, and the talk between host and table.
import { gameParts, gameTitle } from "./games.js";
import { Emoji } from "./parts/art.js";
import { Talk } from "./parts/talk.js";
import { Toolbar } from "./parts/toolbar.js";
import { Lobby } from "./stages/lobby.js";
import { Asleep, Paused, Waiting } from "./stages/moments.js";
import { html, useEffect } from "./ui.js";

const OFFLINE = "The game has stopped or is out of reach. This page will pick it up when it is back.";

export function Frame({ view, site, connected, refused }) {
  const ready = view && site;
  const inGame = ready && view.game && !["asleep", "lobby"].includes(view.stage);
  const title = inGame ? gameTitle(view) : "voicegm";
  useEffect(() => void (document.title = title), [title]);
  useScreenKeptOn(view?.stage === "playing");
  return html`
    <div class="frame" data-stage=${ready ? view.stage : "waiting"} data-game=${inGame ? view.game : null}>
      <header>
        <h1 class="title">${title}</h1>
        ${ready && html`<${Toolbar} view=${view} link=${site.link} inGame=${inGame} />`}
      </header>
      <div class="notices" role="alert">
        <${Notice} emoji="electric-plug" text=${!connected && OFFLINE} />
        <${Notice} emoji="warning" text=${view?.trouble} />
        <${Notice} emoji="warning" text=${refused} />
      </div>
      <main tabindex="0" aria-label="The table">
        ${ready ? html`<${Stage} view=${view} link=${site.link} />` : html`<${Waiting} />`}
      </main>
      ${ready && html`<${Talk} view=${view} />`}
    </div>
  `;
}

/** Nobody touches a screen in a spoken game, so it would dim. Browsers allow this on loopback only. */
function useScreenKeptOn(wanted) {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let lock;
    const request = () => (lock = navigator.wakeLock.request().catch(() => null));
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock.then((held) => held?.release());
    };
  }, [wanted]);
}

function Stage({ view, link }) {
  const { Board, Finale } = gameParts(view.board && view.game);
  const Shown = { asleep: Asleep, lobby: Lobby, playing: Board, paused: Paused, over: Finale }[view.stage];
  return html`<${Shown} view=${view} board=${view.board} link=${link} />`;
}

function Notice({ emoji, text }) {
  return text ? html`<p class="notice"><${Emoji} name=${emoji} />${text}</p>` : null;
}
