// Small pictures: emoji, line icons and the players' avatars.
import { html } from "../ui.js";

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

let chosen = new Map();

/** The animals that players have tapped on their phones, by name. */
export const chooseAvatars = (avatars) => (chosen = new Map(Object.entries(avatars)));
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

/** An avatar with its name. */
export function Player({ name, players }) {
  return html`<span class="player"><${Avatar} name=${name} players=${players} /><bdi>${name}</bdi></span>`;
}

/** A name picks its animal, so regulars keep theirs. One that an earlier seat has taken moves along. */
function animalIndex(name, players) {
  if (chosen.has(name)) return chosen.get(name) % ANIMALS.length;
  const taken = new Set(chosen.values());
  for (const player of [...players.filter((player) => !chosen.has(player)), name]) {
    let index = [...player.toLowerCase()].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 9973, 0);
    while (taken.has(index % ANIMALS.length) && taken.size < ANIMALS.length) index += 1;
    if (player === name) return index % ANIMALS.length;
    taken.add(index % ANIMALS.length);
  }
}
