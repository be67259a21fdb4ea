// What? What!: the picture, the question, the die, and everyone's cards.
import { Avatar, Emoji, Icon, Player } from "../parts/art.js";
import { Timer } from "../parts/timer.js";
import { Celebration } from "../stages/moments.js";
import { classes, html, range, useState } from "../ui.js";
import { Die, MemoryAid } from "./whatwhat/die.js";

const LONG_QUESTION = 64; // Characters, past which it takes smaller type.

export const tagline = "Silly pictures, quick answers. Sometimes wrong is right.";

export function news({ board }, player) {
  const seat = board.seats.find(({ name }) => name === player);
  if (!seat) return "";
  if (board.taker === player) return "You got it!";
  if (board.reader === player) return "You read";
  return board.phase === "open" && !seat.may_answer
    ? "You wait"
    : `${seat.cards.length} of ${seat.target} cards`;
}

export function Cover() {
  return ["octopus", "top-hat", "pineapple", "game-die"].map(
    (name) => html`<${Emoji} name=${name} class=${name} />`,
  );
}

export function Board({ view, board }) {
  return html`
    <div class="whatwhat">
      <div class="easel">
        <${Card} key="${board.round} ${board.card?.number}" view=${view} board=${board} />
      </div>
      <div class="beside fits">
        <${Question} board=${board} />
        <div class="call">
          <${Die} board=${board} />
          ${view.clock && board.phase === "open" && html`<${Timer} clock=${view.clock} />`}
        </div>
        <${MemoryAid} face=${board.face} players=${view.players} />
        <ul
          class=${classes("seats", { crowded: board.seats.length > 3 })}
          data-seats=${board.seats.length}
          aria-label="Players"
        >
          ${board.seats.map(
            (seat) => html`<${Seat} key=${seat.name} seat=${seat} board=${board} players=${view.players} />`,
          )}
        </ul>
      </div>
    </div>
  `;
}

export function Finale({ view, board }) {
  const cards = board.seats.filter((seat) => view.winners.includes(seat.name)).flatMap((seat) => seat.cards);
  return html`
    <${Celebration} view=${view}>
      <ul class="fan" aria-label="The winning cards">
        ${cards.map(
          (card, index) => html`
            <li style=${{ "--turn": index % 2 ? 1 : -1 }}>
              <${Picture} card=${card} alt=${card.description} />
            </li>
          `,
        )}
      </ul>
    <//>
  `;
}

/** A card's picture; `children`, or its number, when it has none or it cannot be loaded. */
function Picture({ card, alt = "", children = card.number }) {
  const [broken, setBroken] = useState(null);
  if (!card.picture || broken === card.picture) return html`<span class="picture wordy">${children}</span>`;
  return html`
    <img class="picture" src="pictures/${card.picture}" alt=${alt} onError=${() => setBroken(card.picture)} />
  `;
}

function Card({ view, board }) {
  const { card, taker } = board;
  if (!card)
    return html`<div class="card back">
      <span class="shout">What?<br />What!</span>
    </div>`;
  return html`
    <div class="card">
      <${Picture} card=${card} alt=${card.description}>
        ${!board.options.length && html`<${Emoji} name="open-book" />`}${card.description}
        ${board.options.map((option) => html`<span class="choice">${option}</span>`)}
      <//>
      <span class="card-number">${board.practice ? "Practice" : `Card ${card.number}`}</span>
      ${
        board.phase === "settled" &&
        html`
          <p class=${classes("stamp", { won: taker })}>
            ${
              taker
                ? html`<${Avatar} name=${taker} players=${view.players} />`
                : html`<${Emoji} name="thinking-face" />`
            }
            <span>${taker ? html`<bdi>${taker}</bdi> got it!` : "Nobody got it"}</span>
          </p>
        `
      }
    </div>
  `;
}

function Question({ board }) {
  const { question, outcome } = board;
  const long = question.length + outcome.length / 2 > LONG_QUESTION;
  const meanwhile = board.card ? "Look closely…" : "Get ready…";
  return html`
    <section class=${classes("question panel", { long })}>
      <h2>${question || html`<${Emoji} name="eyes" /> ${meanwhile}`}</h2>
      ${outcome && html`<p class="outcome">${outcome}</p>`}
    </section>
  `;
}

function Seat({ seat, board, players }) {
  const reads = seat.name === board.reader;
  const out = board.phase === "open" && !seat.may_answer && !reads;
  const slots = range(Math.max(seat.target, seat.cards.length)).map((index) => seat.cards[index]);
  return html`
    <li class=${classes("seat panel", { out, taker: seat.name === board.taker })}>
      <${Player} name=${seat.name} players=${players} />
      ${reads && html`<span class="tag"><${Icon} name="rules" />reads</span>`}
      ${out && html`<span class="tag"><${Icon} name="pause" />waits</span>`}
      <span class="hand" role="img" aria-label="${seat.cards.length} of ${seat.target} cards">
        ${slots.map((card) => (card ? html`<${Picture} card=${card} />` : html`<i></i>`))}
      </span>
      <b class="tally" aria-hidden="true">${seat.cards.length}</b>
    </li>
  `;
}
