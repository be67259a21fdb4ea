// Small pictures: emoji, line icons and the players' avatars.
import { html, range } from "../ui.js";

const ICONS = {
  pause: "M8 5v14M16 5v14",
  play: "M8 5l11 7-11 7z",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  yes: "M4 13l5 5L20 6",
  no: "M6 6l12 12M18 6L6 18",
  unsure: "M8 8a4 4 0 116 3.5c-1.3.8-2 1.4-2 3M12 19.5v.1",
  me: "M10 6a3.5 3.5 0 100 7 3.5 3.5 0 000-7M3 21a7 5 0 0112-3.5c3-1 5-4 5-14.5",
  more: "M4 6h16M4 12h16M4 18h16",
  repeat: "M20 4v5h-5M19.5 9A8 8 0 1020 14",
  skip: "M5 6l9 6-9 6zM19 5v14",
  pass: "M5 21V4h14l-3 4.5 3 4.5H5",
  rules: "M12 7C9 5 6 5 3 5v13c3 0 6 0 9 2 3-2 6-2 9-2V5c-3 0-6 0-9 2v13",
  score: "M5 20v-7M12 20V4M19 20V9",
  speak: "M4 5h16v11h-8l-5 4v-4H4z",
  add: "M12 5v14M5 12h14",
  quit: "M12 3v8M7 6.5a8 8 0 1010 0",
  send: "M4 12h15M13 6l6 6-6 6",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  microphone: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3",
  muted: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3M3 3l18 18",
  phone: "M7 3h10v18H7zM12 17v.1",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 01-12 0zM12 17v4",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  warning: "M12 3l10 18H2zM12 10v3.5M12 17.5v.1",
};

export const ANIMALS = [
  "fox",
  "panda",
  "frog",
  "lion",
  "koala",
  "owl",
  "pig-face",
  "monkey-face",
  "cat-face",
  "unicorn",
  "tiger-face",
  "dog-face",
  "rabbit-face",
  "bear",
  "penguin",
  "cow-face",
];
const HUES = [190, 330, 45, 265, 140];

/** The personal options that have a switch beside each name in the lobby, and leave a mark on a seat. */
export const MARKS = { little: "hatching-chick", blind: "ear" };

let chosen = new Map();

export function chooseAvatars(animals) {
  chosen = new Map(Object.entries(animals).map(([name, index]) => [name.toLowerCase(), index]));
}

export const animalName = (index) => ANIMALS[index][0].toUpperCase() + ANIMALS[index].split("-")[0].slice(1);
export const emojiFile = (name) => `vendor/emoji/${name}.svg`;

export function Emoji({ name, class: extra = "" }) {
  return html`<img class="emoji ${extra}" src=${emojiFile(name)} alt="" />`;
}

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

export function Avatar({ name, players }) {
  return html`<${Animal} index=${animalIndex(name, players)} />`;
}

export function Animal({ index }) {
  return html`
    <span class="avatar" style=${{ "--hue": HUES[index % HUES.length] }}>
      <${Emoji} name=${ANIMALS[index]} />
    </span>
  `;
}

/** An avatar with its name. Given the `view`, it also has a mark for each of that player's switches that is on. */
export function Player({ name, view, players = view.players }) {
  const options = view?.games.find((game) => game.name === view.game)?.options ?? [];
  const marks = options.filter((option) => MARKS[option.name] && view.options[`${option.name}:${name}`]);
  return html`
    <span class="player">
      <${Avatar} name=${name} players=${players} /><bdi>${name}</bdi>
      ${marks.map(({ name, label }) => html`<img class="emoji mark" src=${emojiFile(MARKS[name])} alt=${label} title=${label} />`)}
    </span>
  `;
}

/** The host keeps each regular's animal. A name that it has not met yet shows the one that it would get. */
export function animalIndex(name, players) {
  const animals = new Map(chosen);
  for (const player of [...players, name].map((each) => each.toLowerCase())) {
    const taken = new Set(animals.values());
    if (!animals.has(player))
      animals.set(
        player,
        range(taken.size + 1).find((index) => !taken.has(index)),
      );
  }
  return animals.get(name.toLowerCase()) % ANIMALS.length;
}
