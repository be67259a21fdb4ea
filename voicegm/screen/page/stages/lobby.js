// Setting a game up. What is said aloud meanwhile (the game, the roll call) fills the form in too.
import { arrange } from "../connection.js";
import { gameParts } from "../games.js";
import { Avatar, Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { Invitation } from "../parts/invitation.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { chosenOptions, Options } from "./options.js";

const NAME_CHARACTERS = 24;
const FIRST_ROWS = 2;

export function Lobby({ view, site, role }) {
  const [picked, pick] = useState(null);
  const [rows, setRows] = useState(() => padded([]));
  const [changes, setChanges] = useState({});
  useLayoutEffect(() => pick(view.game), [view.game]);
  useRollCall(view.players.length ? view.players : view.last_players, setRows);

  const game = view.games.find(({ name }) => name === picked) ?? view.games[0];
  if (!game) return null;
  const players = rows.map((name) => name.trim()).filter(Boolean);
  const values = { ...game.personal, ...(game.name === view.game && view.options), ...changes[game.name] };
  const change = (key, value) =>
    setChanges({ ...changes, [game.name]: { ...changes[game.name], [key]: value } });
  const start = (event) => {
    event.preventDefault();
    arrange(game.name, players, chosenOptions(game, players, values));
  };
  return html`
    <form class="lobby" onSubmit=${start}>
      <fieldset class="games">
        <legend class="shout">Pick a game</legend>
        ${view.games.map(
          (each) => html`<${GameBox} key=${each.name} game=${each} picked=${each === game} pick=${pick} />`,
        )}
      </fieldset>
      <div class="setup">
        <div class="panel">
          <${Names} rows=${rows} setRows=${setRows} players=${players} most=${game.most} />
          <${Options} game=${game} players=${players} values=${values} change=${change} />
          ${site.link && !role.player && html`<${Invitation} site=${site} />`}
        </div>
        <${Button} type="submit" icon="play" tone="bold large">Start the game<//>
      </div>
    </form>
  `;
}

function padded(names) {
  return [...names, ...Array(Math.max(0, FIRST_ROWS - names.length)).fill("")];
}

/** Follows the host's list of players, or the last game's, and keeps any other name that has been typed. */
function useRollCall(players, setRows) {
  const before = useRef([]);
  useLayoutEffect(() => {
    const known = [...before.current, ...players];
    setRows((rows) => padded([...players, ...rows.filter((name) => name && !known.includes(name))]));
    before.current = players;
  }, [players.join("\n")]);
}

function GameBox({ game, picked, pick }) {
  const { Cover, tagline } = gameParts(game.name);
  return html`
    <label class="game-box panel">
      <input type="radio" name="game" class="unseen" checked=${picked} onChange=${() => pick(game.name)} />
      <span class="cover" data-cover=${game.name} aria-hidden="true"><${Cover} /></span>
      <span class="blurb">
        <strong>${game.title}</strong>
        <span>${tagline}</span>
        <small>${game.fewest} to ${game.most} players</small>
      </span>
      ${picked && html`<span class="tick"><${Icon} name="yes" /></span>`}
    </label>
  `;
}

function Names({ rows, setRows, players, most }) {
  const list = useRef();
  const focusRow = useRef(null);
  useLayoutEffect(() => {
    list.current.querySelectorAll("input")[focusRow.current]?.focus();
    focusRow.current = null;
  });
  const rearrange = (names, focus) => {
    focusRow.current = focus;
    setRows(names);
  };
  const remove = (index) =>
    rearrange(rows.length > 1 ? rows.filter((_, i) => i !== index) : [""], Math.max(0, index - 1));
  const rename = (index, name) => setRows(rows.map((old, i) => (i === index ? name : old)));
  const add = () => rearrange([...rows, ""], rows.length);
  // Enter after a name goes on to the next one. In an empty row it starts the game, as in any form.
  const onward = (event, index) => {
    if (event.key !== "Enter" || event.isComposing || !rows[index].trim() || index + 1 >= most) return;
    event.preventDefault();
    if (index + 1 < rows.length) rearrange([...rows], index + 1);
    else add();
  };
  return html`
    <fieldset>
      <legend>Who is playing?</legend>
      <div class="names" ref=${list}>
        ${rows.map(
          (name, index) => html`
            <div class="name">
              ${
                name.trim()
                  ? html`<${Avatar} name=${name.trim()} players=${players} />`
                  : html`<span class="avatar vacant"><${Icon} name="unsure" /></span>`
              }
              <input
                aria-label="Player ${index + 1}"
                placeholder="Player ${index + 1}"
                value=${name}
                autocomplete="off"
                maxlength=${NAME_CHARACTERS}
                onInput=${({ target }) => rename(index, target.value)}
                onKeyDown=${(event) => onward(event, index)}
              />
              <button
                type="button"
                class="remove"
                aria-label="Remove player ${index + 1}"
                onClick=${() => remove(index)}
              >
                <${Icon} name="no" />
              </button>
            </div>
          `,
        )}
        ${rows.length < most && html`<${Button} icon="add" onClick=${add}>Add a player<//>`}
      </div>
    </fieldset>
  `;
}
