// The stages that look the same for every game, and the celebration that each game's finale builds on.
import { press } from "../connection.js";
import { Avatar, Emoji, Player } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { count, html, listed, range } from "../ui.js";

const CONFETTI = 44;
const GOLDEN = 0.618; // Its multiples scatter evenly, and the same way on every redraw.

const ranked = (scores) => Object.entries(scores).sort(([, one], [, other]) => other - one);

function Moment({ emoji, heading, children }) {
  return html`
    <section class="moment fits">
      <${Emoji} name=${emoji} class="hero" />
      <h2 class="shout">${heading}</h2>
      ${children}
    </section>
  `;
}

export function Waiting({ site }) {
  return html`<${Moment}
    emoji="game-die"
    heading=${site?.hears ? "Waiting for a microphone…" : "Finding the game…"}
  />`;
}

/** It has no picture, since none can be fetched now. */
export function Gone() {
  return html`
    <section class="moment">
      <h2 class="shout">The host has gone</h2>
      <p>Start voicegm again to play.</p>
    </section>
  `;
}

export function Asleep() {
  return html`
    <${Moment} emoji="sleeping-face" heading="Say “Hey game master”">
      <${Button} icon="play" tone="bold large" onClick=${() => press("wake")}>Wake up<//>
    <//>
  `;
}

/** The board is put away, so that a pause is no chance to study the question. */
export function Paused({ view, Score }) {
  return html`
    <${Moment} emoji="hot-beverage" heading="Paused">
      <${Score} view=${view} board=${view.board} />
      <${Button} icon="play" tone="bold large" onClick=${() => press("resume")}>Carry on<//>
    <//>
  `;
}

export function Standing({ view, scores, label, unit }) {
  return html`
    <ul class="standing" aria-label=${label}>
      ${ranked(scores).map(
        ([name, score]) => html`
          <li key=${name}>
            ${
              view.players.includes(name)
                ? html`<${Player} name=${name} view=${view} />`
                : html`<bdi>${name}</bdi>`
            }
            <b>${unit ? count(score, unit) : score}</b>
          </li>
        `,
      )}
    </ul>
  `;
}

/** `buttons` go beside New game. The games won in this sitting show from the second game on. */
export function Celebration({ view, winners = view.winners, heading, emoji = "trophy", buttons, children }) {
  const { players, series } = view;
  const leaders = ranked(series).filter(([, wins]) => wins > 0);
  const earlierGames = players.some((name) => series[name] > Number(winners.includes(name)));
  const plainHeading = winners.length
    ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}!`
    : "Game over";
  return html`
    <section class="moment celebration fits">
      ${winners.length > 0 && html`<${Confetti} />`}
      <div class="podium" style=${{ "--crowd": winners.length + 1 }}>
        <${Emoji} name=${emoji} class="hero" />
        ${winners.map(
          (name) => html`
            <span key=${name} class="crowned">
              <${Avatar} name=${name} players=${players} /><${Emoji} name="crown" class="crown" />
            </span>
          `,
        )}
      </div>
      <h2 class="shout">${heading ?? plainHeading}</h2>
      ${children}
      ${earlierGames && html`<p class="series">Games won: ${listed(leaders.map((each) => each.join(" ")))}</p>`}
      <div class="afterwards">
        ${buttons}
        <${Button} icon="add" onClick=${() => press("new_game")}>New game<//>
      </div>
    </section>
  `;
}

function Confetti() {
  const piece = (index) => ({
    "--across": (index * GOLDEN) % 1,
    "--lag": (index * index * GOLDEN) % 1,
    "--hue": index * 67,
  });
  return html`<div class="confetti">
    ${range(CONFETTI).map((index) => html`<i style=${piece(index)}></i>`)}
  </div>`;
}
