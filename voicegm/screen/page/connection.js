// The line to the game: what arrives, what can be sent, and getting it back when it drops.
import { requestLine, socketLine } from "./lines.js";

const FIRST_RETRY_MS = 300;
const SLOWEST_RETRY_MS = 3000;
const SILENT_SECONDS = 5; // The game pings every page, so with nothing for this long the network has gone.
const SOUND_BACKLOG = 100_000; // Characters: about two seconds. Older sound would come too late to matter.

let line = null;
let listening = null; // What the host was listening for in the last view.
let typed = 0;
const unconfirmed = new Map(); // By the id of each typed line, what to call when its fate is known.

/** Calls `receive` with each message, and with `{ connected, stale }` when the line opens or closes. */
export function connect(receive, retry = FIRST_RETRY_MS, [way, otherWay] = [socketLine, requestLine]) {
  let over = false;
  let silence = 0; // Counted in ticks, so that a stall of this page is not taken for one of the network.
  const watchdog = setInterval(() => ++silence > SILENT_SECONDS && closed(), 1000);
  const closed = (stale = false) => {
    if (over) return;
    over = true;
    const ways = line ? [socketLine, requestLine] : [otherWay, way];
    const wait = line ? FIRST_RETRY_MS : retry;
    line = null;
    clearInterval(watchdog);
    attempt.close();
    settle(false);
    receive({ connected: false, stale });
    setTimeout(() => connect(receive, Math.min(2 * wait, SLOWEST_RETRY_MS), ways), wait);
  };
  const opened = () => {
    if (over) return;
    line = attempt;
    receive({ connected: true });
  };
  const received = (text) => {
    if (over) return;
    const message = JSON.parse(text);
    if (message.ping) send({ type: "pong", ping: message.ping, time: now() });
    if (message.received) settle(true, message.received);
    if (message.refused) settle(false);
    listening = message.view?.listening ?? listening;
    silence = 0;
    receive(message);
  };
  const attempt = way({ opened, received, closed });
}

/** Seconds on this page's own clock, which the game learns from the pongs. */
export const now = () => performance.now() / 1000;

/** False when there is no connection. Nothing is queued: a late answer would land on the wrong question. */
export function send(message) {
  line?.send(JSON.stringify(message));
  return Boolean(line);
}

export const stream = (message) => line?.backlog() < SOUND_BACKLOG && send(message);

/** Resolves to whether the game has taken the line. */
export function type(text, player = null, since = listening) {
  const id = ++typed;
  const sent = send({ type: "type", text, player, listening: since, id });
  return new Promise((resolve) => (sent ? unconfirmed.set(id, resolve) : resolve(false)));
}

function settle(taken, last = Infinity) {
  for (const [id, resolve] of unconfirmed) if (id <= last && unconfirmed.delete(id)) resolve(taken);
}

export const press = (command, player = null, entry = null, about = null) =>
  send({ type: "press", command, player, entry, about });
export const buzz = () => send({ type: "press", command: "buzz", time: now() });
export const arrange = (game, players, options, deck = null) =>
  send({ type: "arrange", game, players, options, deck });
