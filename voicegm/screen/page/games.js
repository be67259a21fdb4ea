// Each game's own module and styles, from boards/NAME.js and boards/NAME.css.
// A module exports `Board`, `Finale`, `Score` and `Cover` (components), a `tagline`, `optionsFor` a
// deck, and `news` and `isTurn` for one player's own phone. What it leaves out is plain.
import * as plain from "./stages/plain.js";

const loaded = new Map();

export async function loadGames(names) {
  const load = async (name) => {
    const [module] = await Promise.all([import(`./boards/${name}.js`), addStyles(`boards/${name}.css`)]);
    loaded.set(name, module);
  };
  await Promise.allSettled(names.filter((name) => !loaded.has(name)).map(load));
}

export function gameParts(name) {
  return { ...plain, ...loaded.get(name) };
}

export function gameTitle(view) {
  return view.games.find((game) => game.name === view.game)?.title ?? view.game;
}

function addStyles(href) {
  return new Promise((done) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = done;
    document.head.append(link);
  });
}
