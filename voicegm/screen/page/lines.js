// The two ways to reach the game. Each takes { opened, received, closed }, and gives { send, backlog, close }.
const POST_CHARACTERS = 200_000; // Under the limit in lines.py.
const HEARTBEAT_MS = 2500;
const FORBIDDEN = 403; // The link's secret is no longer the game's. A socket is never told why it was refused.

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("");

export function socketLine({ opened, received, closed }) {
  const address = new URL("live", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(address);
  socket.onopen = opened;
  socket.onmessage = (event) => received(event.data);
  socket.onclose = () => closed();
  return {
    send: (text) => socket.send(text),
    backlog: () => socket.bufferedAmount,
    close: () => socket.close(),
  };
}

/** For browsers that refuse a socket to a certificate that they have accepted for the page. */
export function requestLine({ opened, received, closed }) {
  const address = `live/${randomId()}`;
  const ending = new AbortController();
  const close = () => ending.abort();
  const waiting = [];
  let posting = false;
  let heartbeat = null;
  let stale = false;

  async function request(path, body) {
    const response = await fetch(path, { method: "POST", body, signal: ending.signal });
    stale ||= response.status === FORBIDDEN;
    if (!response.ok) throw new Error(response.statusText);
    return response;
  }

  async function post() {
    if (posting) return;
    posting = true;
    do {
      let body = "";
      while (waiting.length && body.length < POST_CHARACTERS) body += `${waiting.shift()}\n`;
      await request(`${address}/messages`, body).catch(close);
    } while (waiting.length);
    posting = false;
  }

  async function listen() {
    const reader = (await request(address)).body.pipeThrough(new TextDecoderStream()).getReader();
    heartbeat = setInterval(post, HEARTBEAT_MS);
    opened();
    let rest = "";
    for (let piece; !(piece = await reader.read()).done;) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop();
      lines.forEach((line) => received(line));
    }
  }

  listen()
    .catch(close)
    .then(() => {
      clearInterval(heartbeat);
      closed(stale);
    });
  const send = (text) => {
    waiting.push(text);
    post();
  };
  return { send, backlog: () => waiting.reduce((sum, text) => sum + text.length, 0), close };
}
