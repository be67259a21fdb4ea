// Holds what the game has sent, and draws the page from it.
import { connect } from "./connection.js";
import { Frame } from "./frame.js";
import { loadGames } from "./games.js";
import { showLevel } from "./parts/talk.js";
import { html, render } from "./ui.js";

const REFUSAL_MS = 6000;

const state = { view: null, site: null, connected: true, refused: "" };
let refusalTimer = null;

function update(changes) {
  Object.assign(state, changes);
  const focused = document.activeElement;
  render(html`<${Frame} ...${state} />`, document.getElementById("page"));
  // A button that has done its job goes away. Without this, the keyboard would be back at the top.
  if (!focused.isConnected) document.querySelector("main").focus({ preventScroll: true });
}

connect(({ view, site, level, refused, connected }) => {
  if (connected !== undefined) update({ connected });
  if (level !== undefined) showLevel(level);
  if (site) loadGames(site.boards).then(() => update({ site }));
  if (view) update({ view: { ...view, clock: view.clock && { ...view.clock, arrived: performance.now() } } });
  if (refused) {
    update({ refused });
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => update({ refused: "" }), REFUSAL_MS);
  }
});
update({});
