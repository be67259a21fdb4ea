// The conversation in writing: captions, the host's question, what it heard, and a way to type.
import { type } from "../connection.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { Avatar, Emoji, Icon } from "./art.js";
import { Button } from "./button.js";
import { Rules } from "./rules.js";
import { Typing } from "./typing.js";

const VERDICTS = {
  accept: ["yes", "counts"],
  reject: ["no", "does not count"],
  ask: ["unsure", "not sure"],
  token: ["unsure", "needs a token"],
  suggestion: ["speak", "a suggestion"],
  command: ["speak", "command"],
  ignore: ["speak", "table talk"],
};
const wordsFor = (kind) => VERDICTS[kind] ?? VERDICTS.ask;
const REPLIES = { yes: ["yes", "go"], no: ["no", "stop"], resume: ["play"] };
const SPEAKERS = { host: "robot", character: "wolf" };

/** The level changes ten times a second, so it goes straight to the meter and redraws nothing else. */
export function showLevel(level) {
  document.querySelector(".level")?.style.setProperty("--level", level);
}

export function Talk({ view, seat, children }) {
  const speaker = view.captions[view.captions.length - 1]?.speaker ?? "host";
  const heard = asShown(view.heard, view.board);
  const replying = view.prompt && view.prompt.kind !== "game"; // The lobby shows the games, with pictures.
  return html`
    <footer class="talk">
      <${Announcement} heard=${heard} />
      <${Emoji} name=${SPEAKERS[speaker]} class="speaker" />
      <div class="bubble panel">
        <${Captions} captions=${view.captions} />
        ${replying && html`<${Replies} prompt=${view.prompt} players=${view.players} seat=${seat} />`}
      </div>
      <div class="table-side">
        <div class="hearing">
          <span class="level" role="img" aria-label="Microphone level">
            <${Icon} name="microphone" /><i></i>
          </span>
          <${Heard} heard=${heard} players=${view.players} />
        </div>
        <${Typing} view=${view} seat=${seat} />
      </div>
      ${children} ${view.board?.rules && html`<${Rules} rules=${view.board.rules} />`}
    </footer>
  `;
}

function Captions({ captions }) {
  const log = useRef();
  const newest = captions[captions.length - 1];
  useLayoutEffect(() => {
    const line = log.current.lastElementChild;
    if (!line) return;
    const resizing = new ResizeObserver(() => {
      log.current.style.setProperty("--newest", `${line.offsetHeight}px`);
      log.current.scrollTo(0, line.offsetTop);
    });
    for (const element of [line, log.current]) resizing.observe(element);
    return () => resizing.disconnect();
  }, [newest?.id]);
  return html`
    <div class="captions" ref=${log} role="log" aria-label="What the host says" tabindex="0">
      ${captions.map(({ id, text, speaker }) => html`<p key=${id} class=${speaker}>${text}</p>`)}
    </div>
  `;
}

function Replies({ prompt, players, seat }) {
  const another = (reply) => seat && prompt.kind === "who" && players.includes(reply) && reply !== seat;
  const replies = prompt.replies.filter((reply) => !another(reply));
  const button = (reply) => {
    const [icon, tone] = players.includes(reply)
      ? [html`<${Avatar} name=${reply} players=${players} />`]
      : (REPLIES[reply] ?? ["speak"]);
    return html`<${Button} key=${reply} icon=${icon} tone=${tone} onClick=${() => type(reply)}>${reply}<//>`;
  };
  return html` <div class="replies" role="group" aria-label=${prompt.text}>${replies.map(button)}</div> `;
}

export function Verdict({ kind }) {
  const [icon, words] = wordsFor(kind);
  return html`<span class="verdict ${kind}"><${Icon} name=${icon} /><span>${words}</span></span>`;
}

/** Words that a game has taken as a helper's suggestion do not count yet, although the referee accepts them. */
export const asShown = (ruled, board) =>
  ruled?.verdict === "accept" && board?.suggestion ? { ...ruled, verdict: "suggestion" } : ruled;

/** It comes before the captions, so that a screen reader gives a verdict before the next question. */
function Announcement({ heard }) {
  const words =
    heard &&
    `Heard${heard.player ? ` from ${heard.player}` : ""}: ${heard.text} ${wordsFor(heard.verdict)[1]}`;
  // Table talk is left out, because a screen reader would never stop.
  return html`
    <div class="unseen" role="status">
      ${heard?.text && heard.verdict !== "ignore" && html`<p key=${heard.id}>${words}</p>`}
    </div>
  `;
}

function Heard({ heard, players }) {
  if (!heard?.text) return html`<p class="heard">What I hear shows here</p>`;
  return html`
    <p key=${heard.id} class="heard ${heard.verdict}" aria-hidden=${heard.verdict !== "ignore"}>
      ${heard.player && html`<${Avatar} name=${heard.player} players=${players} />`}
      <q>${heard.text}</q> <${Verdict} kind=${heard.verdict} />
    </p>
  `;
}
