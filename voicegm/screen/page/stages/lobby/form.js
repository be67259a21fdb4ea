// What the lobby shows and starts: the host's values, with whatever has been changed on this page on top.
import { keep } from "../../kept.js";

const FIRST_ROWS = 2;

const form = keep("voicegm-lobby", { edits: {}, rows: [], called: [] });

export const forgetForm = form.reset;
export const emptyRow = { name: "", was: "", own: {} };

/** An edit holds until the host's own value changes, so whichever was last tapped or said wins. */
export function edit(key, value, over) {
  form.set({ edits: { ...form.get().edits, [key]: { value, over } } });
}

export function useForm(view) {
  const { edits, ...typed } = form.use();
  const field = (key, hosts) => ({
    value: edits[key]?.over === hosts ? edits[key].value : hosts,
    set: (value) => edit(key, value, hosts),
  });
  const picked = field("game", view.game);
  const game = view.games.find(({ name }) => name === picked.value) ?? view.games[0];
  const called = view.players.length ? view.players : view.last_players;
  const rows = followRollCall(typed, called);
  const seated = rows.filter((row) => row.name.trim());
  const tableWide = (option) => field(`${game.name} ${option.name}`, option.value);
  const ownValue = (row, option) =>
    row.own[option.name] ?? remembered(game, option, row.name) ?? remembered(game, option, row.was);
  const setRows = (rows) => form.set({ rows, called });
  const change = (row, changes) => setRows(rows.map((old) => (old === row ? { ...old, ...changes } : old)));
  return {
    game,
    pickGame: picked.set,
    deck: field("deck", game.deck),
    rows,
    seated,
    players: seated.map((row) => row.name.trim()),
    setRows,
    /** A regular's rules stay while her name is corrected, and go when somebody else's is begun. */
    rename: (row, name) => change(row, { name, was: name[0] === row.was[0] ? row.was : "" }),
    tableWide,
    personal: (row, option) => ({
      value: ownValue(row, option) ?? tableWide(option).value,
      set: (value) => change(row, { own: { ...row.own, [option.name]: value } }),
    }),
    /** Every table-wide value, and each player's own, named as in core/options.py. */
    options: () =>
      Object.fromEntries(
        game.options.flatMap((option) => [
          [option.name, tableWide(option).value],
          ...(option.personal ? seated : []).map((row) => [
            `${option.name}:${row.name.trim()}`,
            ownValue(row, option),
          ]),
        ]),
      ),
  };
}

function remembered(game, option, name) {
  const wanted = `${option.name}:${name.trim()}`.toLowerCase();
  return Object.entries(game.personal).find(([key]) => key.toLowerCase() === wanted)?.[1];
}

/** Follows the host's list of players, or the last game's, and keeps any other name that has been typed. */
function followRollCall({ rows, called: before }, called) {
  if (rows.length && before.join("\n") === called.join("\n")) return rows;
  const known = [...before, ...called];
  const merged = [
    ...called.map((name) => rows.find((row) => row.name === name) ?? { ...emptyRow, name, was: name }),
    ...rows.filter((row) => row.name && !known.includes(row.name)),
  ];
  while (merged.length < FIRST_ROWS) merged.push({ ...emptyRow });
  return merged;
}
