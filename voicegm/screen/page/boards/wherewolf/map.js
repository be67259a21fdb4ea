// The map from midnight to daylight, with a stone for every step and a marker for each runner.
import { emojiFile } from "../../parts/art.js";
import { html, range } from "../../ui.js";
import { along, HEIGHT, LENGTH, OUTLINE, WIDTH } from "./trail.js";

const HOUSE_ROOM = 0.03; // The share of the loop, on each side, that the house stands on.
const LARGEST_STONE = 26;
const SHARED_STONE_SHIFT = 30;
const SCENERY = [
  ["evergreen-tree", 232, 500, 84],
  ["evergreen-tree", 285, 528, 62],
  ["headstone", 345, 560, 46],
  ["evergreen-tree", 765, 500, 84],
  ["mushroom", 706, 545, 40],
  ["evergreen-tree", 36, 716, 70],
  ["evergreen-tree", 962, 716, 70],
  ["bat", 250, 215, 58],
  ["owl", 760, 222, 52],
];
const STARS = range(46).map((index) => ({
  cx: (index * 618) % 997,
  cy: (index * index * 37) % 560,
  r: 1.2 + (index % 3) * 0.7,
}));

/** Two teams run half the loop each, and the second goes the other way round. */
const slots = (board) => board.goal * board.teams.length;

function place(board, position, backwards) {
  const slot = Math.min(position, board.goal);
  const onStones = HOUSE_ROOM + ((slot - 1) / (slots(board) - 2)) * (1 - 2 * HOUSE_ROOM);
  const share = slot <= 0 || slot >= slots(board) ? 0 : onStones;
  return along(backwards ? 1 - share : share);
}

export function sectionOf(board, position) {
  return Math.max(0, board.sections.filter((section) => section.first <= position).length - 1);
}

export function markers(board) {
  const teams = board.teams.map((team, index) => ({
    ...team,
    emoji: index ? "wolf" : "detective",
    backwards: index > 0,
  }));
  return board.wolf === null
    ? teams
    : [...teams, { name: "The wolf", position: board.wolf, emoji: "wolf", wolf: true }];
}

export function NightMap({ board, children }) {
  const furthest = Math.max(...board.teams.map((team) => team.position));
  const hour = furthest >= board.goal ? board.sections.length : sectionOf(board, furthest);
  const label = markers(board)
    .map(({ name, position }) => `${name} on step ${position}`)
    .join(", ");
  return html`
    <div class="map-holder">
      <div class="map" data-hour=${hour}>
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Map of ${board.goal} steps. ${label}.">
          <g class="stars">${STARS.map((star) => html`<circle ...${star} />`)}</g>
          <path class="hill far" d="M0 470Q170 370 390 455T760 440T1000 430V760H0Z" />
          <path class="hill near" d="M0 590Q260 490 520 570T1000 540V760H0Z" />
          ${SCENERY.map(([name, x, y, size]) => html`<${Sprite} name=${name} x=${x} y=${y} size=${size} />`)}
          <${Sprite}
            name=${hour < board.sections.length - 1 ? "full-moon" : "sun"}
            x=${500}
            y=${children ? 178 : 340}
            size=${children ? 92 : 260}
            class="orb"
          />
          <path class="trail" d=${OUTLINE} />
          ${board.teams.map((_, index) => html`<${Stones} board=${board} backwards=${index > 0} />`)}
          ${board.teams.length > 1 && html`<${Midway} ...${place(board, board.goal)} />`}
          <${Sprite} name="derelict-house" x=${along(0).x} y=${along(0).y - 22} size=${136} />
          <${Markers} board=${board} />
        </svg>
        <div class="clearing">${children}</div>
      </div>
    </div>
  `;
}

function Sprite({ name, x, y, size, ...rest }) {
  return html`
    <image
      href=${emojiFile(name)}
      x=${x - size / 2}
      y=${y - size / 2}
      width=${size}
      height=${size}
      ...${rest}
    />
  `;
}

function Midway({ x, y }) {
  return html`
    <circle class="midway" cx=${x} cy=${y} r="26" />
    <${Sprite} name="chequered-flag" x=${x} y=${y} size=${40} />
  `;
}

/** A section's first stone is a larger square, so that sections can be told apart without colour. */
function Stones({ board, backwards }) {
  const radius = Math.min(LARGEST_STONE, (0.44 * LENGTH * (1 - 2 * HOUSE_ROOM)) / slots(board));
  return board.sections.map(
    (section, index) => html`
      <g class="stones" data-section=${index}>
        ${range(section.last - section.first + 1).map((offset) => {
          const { x, y } = place(board, section.first + offset, backwards);
          const side = 2.3 * radius;
          return html`
            ${
              offset
                ? html`<circle cx=${x} cy=${y} r=${radius} />`
                : html`<rect x=${x - side / 2} y=${y - side / 2} width=${side} height=${side} rx="7" />`
            }
            <text x=${x} y=${y} font-size=${radius}>${section.first + offset}</text>
          `;
        })}
      </g>
    `,
  );
}

function Markers({ board }) {
  const placed = markers(board).map((marker) => ({
    ...marker,
    ...place(board, marker.position, marker.backwards),
  }));
  const [first, second] = placed;
  const together = Math.hypot(first.x - second.x, first.y - second.y) < SHARED_STONE_SHIFT;
  const pins = placed.map(({ emoji, x, y }, index) => {
    const shift = together ? (index ? 1 : -1) * SHARED_STONE_SHIFT : 0;
    return html`
      <g key=${emoji} class="marker ${emoji}" style=${{ transform: `translate(${x + shift}px, ${y}px)` }}>
        <circle r="39" /><${Sprite} name=${emoji} x=${0} y=${0} size=${58} />
      </g>
    `;
  });
  return pins.reverse();
}
