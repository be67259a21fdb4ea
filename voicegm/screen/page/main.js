// Holds what the game has sent, and draws the page from it.
import { connect } from "./connection.js";
import { Frame } from "./frame.js";
import { loadGames } from "./games.js";
import { chooseAvatars } from "./parts/art.js";
import { actOnceOnDoubleClicks } from "./parts/button.js";
import { showLevel } from "./parts/talk.js";
import { followRole, obey, reconnected } from "./role.js";
import { html, render } from "./ui.js";

const REFUSAL_MS = 6000;

const state = { view: null, site: null, seats: null, role: null, connected: true, gone: false, refused: "" };
let refusalTimer = null;

function update(changes) {
  Object.assign(state, changes);
  const focused = document.activeElement;
  render(html`<${Frame} ...${state} />`, document.getElementById("page"));
  // A button that has done its job goes away. Without this, the keyboard would be back at the top.
  if (!focused.isConnected) document.querySelector("main").focus({ preventScroll: true });
}

function refuse(refused) {
  if (!refused) return;
  update({ refused });
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => update({ refused: "" }), REFUSAL_MS);
}

actOnceOnDoubleClicks();
followRole((role) => update({ role }));
connect(({ view, site, seats, orders, level, refused, connected, gone }) => {
  for (const order of orders ?? []) refuse(obey(order));
  if (connected !== undefined) update({ connected });
  if (connected) reconnected();
  if (gone) update({ gone });
  if (level !== undefined) showLevel(level);
  if (site) loadGames(site.boards).then(() => update({ site, gone: false }));
  if (seats) {
    chooseAvatars(seats.avatars);
    update({ seats });
  }
  if (view) update({ view: { ...view, clock: view.clock && { ...view.clock, arrived: performance.now() } } });
  refuse(refused);
});
