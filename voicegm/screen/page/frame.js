// What is always on the page: the title, the buttons, the stage, and the talk between host and table.
import { useScreenKeptOn } from "./awake.js";
import { useFit } from "./fit.js";
import { gameParts, gameTitle } from "./games.js";
import { Ruling } from "./parts/corrections.js";
import { Notices } from "./parts/notices.js";
import { Buzzer, News, OwnPart } from "./parts/seat.js";
import { Talk } from "./parts/talk.js";
import { Toolbar } from "./parts/toolbar.js";
import { choose, hasRole, isSeat } from "./role.js";
import { Joining, Stale } from "./stages/joining.js";
import { Lobby } from "./stages/lobby.js";
import { forgetForm } from "./stages/lobby/form.js";
import { Asleep, Gone, Paused, Waiting } from "./stages/moments.js";
import { html, useEffect, useRef } from "./ui.js";

export function Frame(state) {
  const { view, site, seats, role } = state;
  const stage = stageOf(state);
  const inGame = ["playing", "paused", "over"].includes(stage) && view.game;
  const atTable = stage === view?.stage;
  const started = atTable && view.games.length > 0;
  const title = inGame ? gameTitle(view) : "voicegm";
  const plays = stage === "playing" && view.players.includes(role.player);
  const buzzes =
    plays && site.hears && (role.microphone !== "on" || ["silent", "late"].includes(seats.fault));
  const watches = started && !hasRole(role) && role.choosing === null;
  const main = useRef();
  useFit(main);
  useEffect(() => void (document.title = title), [title]);
  useEffect(() => void (inGame && forgetForm()), [Boolean(inGame)]);
  // A page that has shown the game keeps showing it, whatever becomes of the table's microphone.
  useEffect(() => void (watches && choose(false)), [watches]);
  const needsTap = useScreenKeptOn(atTable && !state.absent && (stage === "playing" || hasRole(role)));
  return html`
    <div class="frame" data-stage=${stage} data-game=${inGame || null} data-seat=${isSeat(role) || null}>
      <header>
        <h1 class="title">${title}</h1>
        ${atTable && hasRole(role) && html`<${OwnPart} ...${state} />`}
        ${inGame && html`<${Ruling} view=${view} />`}
        ${atTable && html`<${Toolbar} ...${{ view, site, role, inGame }} />`}
        ${atTable && isSeat(role) && html`<${News} ...${state} />`}
      </header>
      <${Notices} ...${state} stage=${stage} needsTap=${needsTap && hasRole(role)} />
      <main ref=${main} tabindex="0" aria-label="The table">
        <${Stage} ...${{ stage, view, site, seats, role }} />
      </main>
      ${started && html`<${Talk} view=${view} seat=${role.player}>${buzzes && html`<${Buzzer} />`}<//>`}
    </div>
  `;
}

function stageOf({ view, site, seats, role, gone, stale }) {
  if (stale || gone) return stale ? "stale" : "gone";
  if (!(view && site && seats)) return "waiting";
  if (hasRole(role)) return view.stage;
  const wanted = location.protocol === "https:" || (site.hears === "table" && !seats.listening);
  return (role.choosing ?? wanted) ? "joining" : view.stage;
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
    stale: Stale,
  }[stage];
  return html`<${Shown} view=${view} board=${view?.board} Score=${Score} ...${rest} />`;
}
