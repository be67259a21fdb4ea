// Who? What? Wherewolf!: the map, the letters, the sentence as it grows, and the tokens.
import { Emoji, Icon, Player } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { openRules } from "../parts/rules.js";
import { Timer } from "../parts/timer.js";
import { Phrase } from "../parts/typing.js";
import { Celebration } from "../stages/moments.js";
import { classes, count, html, listed, range } from "../ui.js";
import { markers, NightMap, sectionOf } from "./wherewolf/map.js";
import { KeepStory } from "./wherewolf/story.js";

const PARTS = {
  who: ["performing-arts", "Who?", "a character"],
  what: ["person-running", "What?", "what they do"],
  where: ["round-pushpin", "Where?", "a place"],
  when: ["alarm-clock", "When?", "a time"],
  recital: ["megaphone", "Say it all", "the whole sentence"],
};

export const tagline = "Feed the wolf sentences from midnight until daylight.";

export const isTurn = ({ board }, player) => Boolean(board.part) && board.player === player;

export function news({ board }, player) {
  if (isTurn({ board }, player)) return `Your turn: ${PARTS[board.part][1]}`;
  const next = board.parts.find((part) => part.player === player && !part.done);
  return next && board.phase !== "settled" ? `You have: ${PARTS[next.name][1]}` : "";
}

export function Cover() {
  return ["full-moon", "evergreen-tree", "derelict-house", "wolf"].map(
    (name) => html`<${Emoji} name=${name} class=${name} />`,
  );
}

/** The night is decided while the host is still retelling it, so the finale shows from then on. */
export function Board({ view, board }) {
  if (board.phase === "ending") return html`<${Finale} view=${view} board=${board} />`;
  return html`
    <div class="wherewolf">
      <${NightMap} board=${board}><${Letters} board=${board} clock=${view.clock} /><//>
      <div class="beside fits">
        <${Runners} board=${board} players=${view.players} />
        <${board.parts.length ? Sentence : Cast} board=${board} view=${view} />
        <${Tokens} board=${board} players=${view.players} />
      </div>
    </div>
  `;
}

export function Score({ view, board }) {
  return html`<${Runners} board=${board} players=${view.players} />`;
}

export function Finale({ view, board }) {
  const { winners, sentences } = board;
  const buttons =
    sentences.length > 0 && html`<${KeepStory} players=${view.players} sentences=${sentences} />`;
  return html`
    <div class="wherewolf finale fits">
      <${Celebration} view=${view} winners=${winners} buttons=${buttons} ...${ending(board)}>
        <${Score} view=${view} board=${board} />
      <//>
      ${
        sentences.length > 0
          ? html`
              <ol class="tales panel" aria-label="The night's sentences">
                ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
              </ol>
            `
          : html`<${NightMap} board=${board} />`
      }
    </div>
  `;
}

function ending({ winners, teams, wolf }) {
  const team = teams.find(({ players }) => players.includes(winners[0]));
  if (wolf === null) return { heading: team && `The ${team.name} win!` };
  return team
    ? { emoji: "sun", heading: "Daylight! You made it!" }
    : { emoji: "wolf", heading: "The wolf caught you!" };
}

function Letters({ board, clock }) {
  const letters = board.letters || "??";
  return html`
    <p
      class="letters"
      key="${board.round} ${letters}"
      role="img"
      aria-label=${board.letters ? `${letters[1] ? "The letters are" : "The letter is"} ${listed([...letters])}` : "No letters yet"}
    >
      ${[...letters].map(
        (letter) => html`<b class=${classes("letter", { hidden: !board.letters })}>${letter}</b>`,
      )}
    </p>
    ${clock && html`<${Timer} clock=${clock} />`}
    <p class="badges">
      ${board.tie_break && html`<span class="badge"><${Emoji} name="chequered-flag" />Tie-break</span>`}
      ${
        board.bonus > 0 &&
        html`<span class="badge"><${Emoji} name="star" />Bonus: ${count(board.bonus, "step")}</span>`
      }
    </p>
  `;
}

function Runners({ board, players }) {
  const [team] = board.teams;
  const gap = team.position - board.wolf;
  const rivals = board.teams.length > 1;
  const marked = board.winners.length
    ? board.teams.findIndex(({ players }) => players.includes(board.winners[0]))
    : board.playing;
  const where = ({ position, wolf }, index) => {
    const steps = board.teams[index]?.tie_steps ?? null;
    if (board.tie_break)
      return steps === null ? "to play the tie-break" : `${count(steps, "step")} in the tie-break`;
    if (!wolf) return `step ${Math.min(position, board.goal)} of ${board.goal}`;
    return gap > 0 ? `${count(gap, "step")} behind` : "has caught up!";
  };
  return html`
    <ul class="runners" aria-label="On the map">
      ${markers(board).map(
        (marker, index) => html`
          <li
            class=${classes("panel", { playing: rivals && index === marked })}
            aria-current=${rivals && index === marked}
          >
            <${Emoji} name=${marker.emoji} /><span><b>${marker.name}</b> ${where(marker, index)}</span>
            ${
              rivals &&
              html`
                <ul class="members" aria-label="Its players">
                  ${board.teams[index].players.map((name) => html`<li><${Player} name=${name} players=${players} /></li>`)}
                </ul>
              `
            }
          </li>
        `,
      )}
    </ul>
  `;
}

/** Before the first round: who is in it. */
function Cast({ board, view }) {
  return html`
    <section class="cast panel">
      <${Emoji} name="open-book" class="book" />
      <h2>${board.phase === "story" ? "Once upon a full moon…" : "Who goes first?"}</h2>
      ${board.teams.map(
        (team) => html`
          <ul aria-label=${team.name}>
            ${team.players.map((name) => html`<li><${Player} name=${name} view=${view} /></li>`)}
          </ul>
        `,
      )}
    </section>
  `;
}

function Sentence({ board, view }) {
  return html`
    <ol class="sentence" aria-label="The sentence">
      ${board.parts.map(
        (part) => html`<${Part} key=${part.name} part=${part} board=${board} view=${view} />`,
      )}
    </ol>
  `;
}

function Part({ part, board, view }) {
  const [emoji, label] = PARTS[part.name];
  const open = part.name === board.part;
  const words = part.words.map(({ text, key }) => html`${key ? html`<mark>${text}</mark>` : text}${" "}`);
  return html`
    <li class=${classes(`part ${part.name}`, { open, done: part.done })} aria-current=${open && "step"}>
      <span class="guide"><${Emoji} name=${emoji} />${label}</span>
      <span class="words">${words.length ? words : html`<${Hint} part=${part} board=${board} />`}</span>
      ${part.token && html`<span role="img" aria-label="A token was spent"><${Emoji} name="coin" /></span>`}
      ${part.done && html`<span class="tick" role="img" aria-label="Done"><${Icon} name="yes" /></span>`}
      ${part.player ? html`<${Player} name=${part.player} view=${view} />` : html`<span class="player"><${Emoji} name="robot" />Host</span>`}
    </li>
  `;
}

/** What a part asks for. The open one also states the game's basic rule, or shows what a helper has suggested. */
function Hint({ part: { name, player, letter }, board: { part: open, letters, suggestion } }) {
  if (name === "recital" && !player) return html`<span class="hint">the host says it for you</span>`;
  if (name === open && suggestion)
    return html`<span class="hint">Now say it yourself: <q class="suggestion">${suggestion}</q></span>`;
  if (letter) return html`<span class="hint">one word that starts with <b>${letter}</b></span>`;
  const rule = html`<small>with two words in a row: <b>${letters[0]}… ${letters[1]}…</b></small>`;
  return html`<span class="hint">${PARTS[name][2]} ${name === open && name !== "recital" && rule}</span>`;
}

function Tokens({ board, players }) {
  const team = board.teams[board.playing];
  const slots = board.tie_break
    ? 0
    : Math.max(team.tokens, board.sections[sectionOf(board, team.position)].tokens);
  const coin = (index) => html`<${Emoji} name="coin" class=${index < team.tokens ? "" : "spent"} />`;
  const tradable = board.wolf !== null && team.unspent > team.tokens;
  const helps = board.helping ? "may suggest now" : "is the helper";
  const helper = board.helper ? html`<${Player} name=${board.helper} players=${players} />` : "One friend";
  const help =
    (board.helping || board.helper) &&
    !board.suggestion &&
    html`<${Emoji} name="ring-buoy" />${helper} ${helps}`;
  const bonus = board.bonus > 0 && "Hard letters: finish the sentence without a token for the bonus.";
  const told = board.stakes || (!help && bonus);
  const note = board.outcome || ((help || told) && html`${told} ${help}`);
  return html`
    <div class="tokens">
      <p class="purse">
        <span>${range(slots).map(coin)}</span>
        <span>
          ${count(team.tokens, "token")} ${tradable && html`<small>${team.unspent} left in all</small>`}
        </span>
      </p>
      <${Phrase} text="game master, help me" emoji="ring-buoy" players=${players}>Help me<//>
      <${Phrase} text="game master, use a token" emoji="coin" players=${players}>Use a token<//>
      <${Button} icon="rules" onClick=${openRules}>Rules<//>
    </div>
    ${note && html`<p class="note">${note}</p>`}
  `;
}
