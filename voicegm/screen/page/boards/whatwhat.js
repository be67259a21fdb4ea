// What? What!: the picture, the question, the die, and everyone's cards.
import { Avatar, Emoji, Icon, Player } from "../parts/art.js";
import { Timer } from "../parts/timer.js";
import { Celebration, Standing } from "../stages/moments.js";
import { classes, count, html, range, useState } from "../ui.js";
import { Die, MemoryAid } from "./whatwhat/die.js";

const LONG_QUESTION = 64; // Characters, past which it takes smaller type.

export const tagline = "Silly pictures, quick answers. Sometimes wrong is right.";

const held = ({ cards, target }) =>
  target ? `${cards.length} of ${target} cards` : count(cards.length, "point");

/** Gives the emoji of the options that are never folded away, and the names of those that do not apply. */
export function optionsFor(deck) {
  if (deck?.own)
    return {
      unfolded: { ask_all: "trophy", in_order: "memo" },
      hidden: ["describe", "paper", "colour_questions"],
    };
  return {
    unfolded: { colour_questions: "artist-palette" },
    hidden: deck?.name === "file" ? [] : ["ask_all", "in_order"],
  };
}

export function isTurn({ board, options }, player) {
  const answering = board.seats.filter((seat) => seat.may_answer).map((seat) => seat.name);
  return Boolean(options.turns) && board.phase === "open" && answering.includes(player);
}

export function news(view, player) {
  const { board } = view;
  const seat = board.seats.find(({ name }) => name === player);
  if (!seat) return "";
  if (board.taker === player) return "You got it!";
  if (isTurn(view, player)) return "Your turn";
  if (board.reader === player) return "You read";
  return board.phase === "open" && !seat.may_answer ? "You wait" : held(seat);
}

export function Cover() {
  return ["octopus", "top-hat", "pineapple", "game-die"].map(
    (name) => html`<${Emoji} name=${name} class=${name} />`,
  );
}

export function Board({ view, board }) {
  const timer = view.clock && board.phase === "open" && html`<${Timer} clock=${view.clock} />`;
  const question = html`<${Question} view=${view} board=${board} />`;
  const card = html`
    <div class="easel">
      <${Card} key="${board.round} ${board.card?.number}" view=${view} board=${board} />
    </div>
  `;
  return html`
    <div class=${classes("whatwhat", { quiz: board.quiz })}>
      ${board.quiz ? question : card}
      <div class="beside fits">
        ${!board.quiz && question}
        <div class="call">${board.die && html`<${Die} board=${board} />`}${timer}</div>
        ${board.die && !board.quiz && html`<${MemoryAid} face=${board.face} players=${view.players} />`}
        <ul
          class=${classes("seats", { crowded: board.seats.length > (board.quiz ? 5 : 3) })}
          data-seats=${board.quiz ? null : board.seats.length}
          aria-label="Players"
        >
          ${board.seats.map((seat) => html`<${Seat} key=${seat.name} seat=${seat} board=${board} view=${view} />`)}
        </ul>
      </div>
    </div>
  `;
}

export function Score({ view, board: { seats } }) {
  const scores = Object.fromEntries(seats.map(({ name, cards }) => [name, cards.length]));
  const unit = seats.some((seat) => seat.target) ? "card" : "point";
  return html`<${Standing} view=${view} scores=${scores} label="Score" unit=${unit} />`;
}

export function Finale({ view, board }) {
  const pictures = board.seats
    .filter((seat) => view.winners.includes(seat.name))
    .flatMap((seat) => seat.cards.filter((card) => card.picture));
  const fanned = (card, index) => html`
    <li style=${{ "--turn": index % 2 ? 1 : -1 }}><${Picture} card=${card} alt=${card.description} /></li>
  `;
  return html`
    <${Celebration} view=${view}>
      <${Score} view=${view} board=${board} />
      ${
        pictures.length > 0 &&
        html`<ul class="fan" aria-label="The winning cards">
          ${pictures.map(fanned)}
        </ul>`
      }
    <//>
  `;
}

/** A card's picture. When it has none or it cannot be loaded, `children` or a star take its place. */
function Picture({ card, alt = "", children = html`<${Emoji} name="star" />` }) {
  const [broken, setBroken] = useState(null);
  if (!card.picture || broken === card.picture) return html`<span class="picture wordy">${children}</span>`;
  return html`
    <img class="picture" src="pictures/${card.picture}" alt=${alt} onError=${() => setBroken(card.picture)} />
  `;
}

function Card({ view, board }) {
  const { card } = board;
  if (!card)
    return html`<div class="card back">
      <span class="shout">What?<br />What!</span>
    </div>`;
  return html`
    <div class="card">
      <${Picture} card=${card} alt=${card.description}><${Emoji} name="open-book" />${card.description}<//>
      <${Label} board=${board} /><${Stamp} view=${view} board=${board} />
    </div>
  `;
}

function Label({ board: { practice, progress, card, topic } }) {
  const number = progress ? `Question ${progress.join(" of ")}` : card?.number && `Card ${card.number}`;
  const text = [practice ? "Practice" : number, topic].filter(Boolean).join(" · ");
  return text && html`<span class="card-number">${text}</span>`;
}

function Stamp({ view, board: { phase, taker } }) {
  if (phase !== "settled") return null;
  if (!taker) return html`<p class="stamp"><${Emoji} name="thinking-face" /><span>Nobody got it</span></p>`;
  return html`
    <p class="stamp won">
      <${Avatar} name=${taker} players=${view.players} /><span><bdi>${taker}</bdi> got it!</span>
    </p>
  `;
}

function Question({ view, board }) {
  const { question, outcome, options, answer, quiz } = board;
  const long = question.length + (quiz ? options.join("") : outcome).length / 2 > LONG_QUESTION;
  const meanwhile = board.card && !quiz ? "Look closely…" : "Get ready…";
  const choice = (option, index) => html`
    <li class=${option === answer ? "correct" : ""}>
      <b>${String.fromCharCode(65 + index)}</b><span>${option}</span>
      ${option === answer && html`<span class="tick" role="img" aria-label="Right"><${Icon} name="yes" /></span>`}
    </li>
  `;
  return html`
    <section class=${classes("question panel fits", { long })}>
      ${quiz && html`<${Label} board=${board} />`}
      <h2>${question || html`<${Emoji} name="eyes" /> ${meanwhile}`}</h2>
      ${
        options.length > 0 &&
        html`<ol class="lettered" aria-label="The choices">
          ${options.map(choice)}
        </ol>`
      }
      ${quiz && answer && !options.includes(answer) && html`<p class="answer">${answer}</p>`}
      ${outcome && html`<p class="outcome">${outcome}</p>`}
      ${quiz && html`<${Stamp} view=${view} board=${board} />`}
    </section>
  `;
}

function Seat({ seat, board, view }) {
  const reads = seat.name === board.reader;
  const out = board.phase === "open" && !seat.may_answer && !reads;
  const slots = range(seat.target && Math.max(seat.target, seat.cards.length)).map(
    (index) => seat.cards[index],
  );
  return html`
    <li class=${classes("seat panel", { out, taker: seat.name === board.taker })}>
      <${Player} name=${seat.name} view=${view} />
      ${reads && html`<span class="tag"><${Icon} name="rules" />reads</span>`}
      ${out && html`<span class="tag"><${Icon} name="pause" />waits</span>`}
      <span class="hand" role="img" aria-label=${held(seat)}>
        ${slots.map((card) => (card ? html`<${Picture} card=${card} />` : html`<i></i>`))}
      </span>
      <b class="tally" aria-hidden="true">${seat.cards.length}</b>
    </li>
  `;
}
