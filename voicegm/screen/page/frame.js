// What is always on the page: the title, the buttons, the stage, and the talk between host and table.
import { useFit } from "./fit.js";
import { gameParts, gameTitle } from "./games.js";
import { Icon } from "./parts/art.js";
import { Ruling } from "./parts/corrections.js";
import { Buzzer, MicrophoneFault, OwnPart } from "./parts/seat.js";
import { Talk } from "./parts/talk.js";
import { Toolbar } from "./parts/toolbar.js";
import { isSeat } from "./role.js";
import { Joining } from "./stages/joining.js";
import { Lobby } from "./stages/lobby.js";
import { Asleep, Gone, Paused, Waiting } from "./stages/moments.js";
import { html, useEffect, useRef } from "./ui.js";

const OFFLINE = "The game has stopped or is out of reach. This page will pick it up when it is back.";

export function Frame({ view, site, seats, role, connected, gone, refused }) {
  const ready = view && site && seats;
  const stage = ready ? stageOf({ view, site, seats, role, gone }) : "waiting";
  const inGame = ["playing", "paused", "over"].includes(stage) && view.game;
  const talking = !["waiting", "joining", "gone"].includes(stage);
  const title = inGame ? gameTitle(view) : "voicegm";
  const buzzes = stage === "playing" && role.player && site.hears && role.microphone !== "on";
  const main = useRef();
  useFit(main);
  useEffect(() => void (document.title = title), [title]);
  useScreenKeptOn(!gone && (stage === "playing" || role.microphone === "on" || isSeat(role)));
  return html`
    <div class="frame" data-stage=${stage} data-game=${inGame || null} data-seat=${isSeat(role) || null}>
      <header>
        <h1 class="title">${title}</h1>
        ${talking && (role.table || isSeat(role)) && html`<${OwnPart} ...${{ view, site, role, connected }} />`}
        ${talking && inGame && html`<${Ruling} view=${view} />`}
        ${talking && html`<${Toolbar} ...${{ view, site, role, inGame }} />`}
      </header>
      <div class="notices" role="alert">
        <${Notice} icon="plug" text=${!gone && !connected && OFFLINE} />
        ${talking && html`<${MicrophoneFault} role=${role} />`}
        <${Notice} text=${!gone && view?.trouble} />
        <${Notice} text=${refused} />
      </div>
      <main ref=${main} tabindex="0" aria-label="The table">
        <${Stage} ...${{ stage, view, site, seats, role }} />
      </main>
      ${talking && html`<${Talk} view=${view} seat=${role.player}>${buzzes && html`<${Buzzer} />`}<//>`}
    </div>
  `;
}

function stageOf({ view, site, seats, role, gone }) {
  if (gone) return "gone";
  if (role.table || isSeat(role)) return view.stage;
  const wanted = location.protocol === "https:" || (site.hears === "table" && !seats.table);
  return (role.choosing ?? wanted) ? "joining" : view.stage;
}

/** Nobody touches a screen in a spoken game, so it would dim and lock. Only a secure page may prevent it. */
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

function Stage({ stage, view, ...rest }) {
  const { Board, Finale, Score } = gameParts(view?.board && view.game);
  const Shown = {
    waiting: Waiting,
    joining: Joining,
    asleep: Asleep,
    lobby: view?.games.length ? Lobby : Waiting,
    playing: Board,
    paused: Paused,
    over: Finale,
    gone: Gone,
  }[stage];
  return html`<${Shown} view=${view} board=${view?.board} Score=${Score} ...${rest} />`;
}

/** A line icon is part of the script, so it still shows when the game's files are out of reach. */
function Notice({ icon = "warning", text }) {
  return text ? html`<p class="notice"><${Icon} name=${icon} /><span>${text}</span></p>` : null;
}
