// Holds what the game has sent, and draws the page from it.
import { connect } from "./connection.js";
import { Frame } from "./frame.js";
import { loadGames } from "./games.js";
import { chooseAvatars } from "./parts/art.js";
import { actOnceOnDoubleClicks } from "./parts/button.js";
import { showLevel } from "./parts/talk.js";
import { followRole, obey, openMicrophoneIf, reconnected } from "./role.js";
import { html, render } from "./ui.js";

const REFUSAL_MS = 6000;
const ABSENT_MS = 5000; // A microphone outlasts a short gap in the network, but not a game that has crashed.

/** `gone` is set when the game says goodbye, `absent` when it has long been out of reach, `stale` by a new link. */
const state = {
  view: null,
  site: null,
  seats: null,
  role: null,
  connected: true,
  absent: false,
  gone: false,
  stale: false,
  refused: "",
};
let refusalTimer = null;
let absenceTimer = null;
let drawDue = false;

/** Changes that come together are drawn once, and never from inside another drawing. */
function update(changes) {
  Object.assign(state, changes);
  if (!drawDue) queueMicrotask(draw);
  drawDue = true;
}

function draw() {
  drawDue = false;
  const focused = document.activeElement;
  render(html`<${Frame} ...${state} />`, document.getElementById("page"));
  // A button that has done its job goes away. Without this, the keyboard would be back at the top.
  if (!focused.isConnected) document.querySelector("main").focus({ preventScroll: true });
  openMicrophoneIf(isHeard(state));
}

function isHeard({ site, seats, role, absent, gone, stale }) {
  const out = seats?.own === "left" && !role.asks;
  return Boolean(site?.hears) && !(out || absent || gone || stale);
}

function refuse(refused) {
  update({ refused });
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => update({ refused: "" }), REFUSAL_MS);
}

function followConnection(connected) {
  if (connected) {
    clearTimeout(absenceTimer);
    reconnected();
  } else if (state.connected) absenceTimer = setTimeout(() => update({ absent: true }), ABSENT_MS);
  update({ connected });
}

actOnceOnDoubleClicks();
followRole((role) => update({ role }));
connect(({ view, site, seats, orders, level, refused, connected, gone, stale }) => {
  if (seats) update({ seats });
  orders?.forEach(obey);
  if (connected !== undefined) followConnection(connected);
  if (gone) update({ gone });
  if (stale) update({ stale });
  if (level !== undefined) showLevel(level);
  if (site) loadGames(site.boards).then(() => update({ site, gone: false, absent: false, stale: false }));
  if (view) {
    chooseAvatars(view.animals);
    update({ view: { ...view, clock: view.clock && { ...view.clock, arrived: performance.now() } } });
  }
  if (refused) refuse(refused);
});
