// The socket to the game: what arrives, what can be sent, and getting it back when it drops.
const FIRST_RETRY_MS = 300;
const SLOWEST_RETRY_MS = 3000;

let socket = null;

/** Calls `receive` with each message, and with `{ connected }` when that changes. */
export function connect(receive, retry = FIRST_RETRY_MS) {
  const address = new URL("live", location.href);
  address.protocol = "ws:";
  socket = new WebSocket(address);
  socket.onopen = () => {
    retry = FIRST_RETRY_MS;
    receive({ connected: true });
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    receive({ connected: false });
    setTimeout(() => connect(receive, Math.min(2 * retry, SLOWEST_RETRY_MS)), retry);
  };
}

/** False when there is no connection. Nothing is queued: a late answer would land on the wrong question. */
function send(message) {
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

export const type = (text, player = null) => send({ type: "type", text, player });
export const press = (command, player = null) => send({ type: "press", command, player });
export const arrange = (game, players, options) => send({ type: "arrange", game, players, options });
