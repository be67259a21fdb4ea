// What this page is at the table: its microphone, a player's seat, or only a screen.
// The role outlives a reload, and is stated afresh on every connection.
import { send } from "./connection.js";
import { randomId } from "./lines.js";
import { Device } from "./sound/device.js";

const STORED = "voicegm-role";
const JOINING = /^#join(?:=(.*))?$/; // As in server.py. What follows is a role, brought from the plain page.
const FAULTS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

/**
 * `microphone` is off, opening, on, lost (to a call or a lock, or waiting for a tap), refused, missing or busy.
 * `choosing` is whether the choice of roles is on show; null leaves that to the situation.
 */
let role = { token: randomId(), table: false, player: null, avatar: null, microphone: "off", choosing: null };
let device = null;
let stated = null;
let report = () => {};

export const isSeat = ({ player, avatar }) => player !== null || avatar !== null;
export const canListen = () => isSecureContext && Boolean(navigator.mediaDevices);

export function followRole(callback) {
  report = callback;
  const { token = role.token, choosing = null, ...stored } = parse(sessionStorage.getItem(STORED));
  const joining = location.hash.match(JOINING);
  const wanted = joining?.[1] ? parse(joining[1], decodeURIComponent) : stored;
  if (joining) history.replaceState(null, "", location.pathname);
  change({ token, choosing });
  if (wanted.table || wanted.player || Number.isInteger(wanted.avatar))
    take(wanted, wanted.microphone !== "off");
  else if (joining) choose(true);
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("click", wake);
}

export function take({ table = false, player = null, avatar = null }, listening) {
  change({ table, player, avatar, choosing: false });
  if (listening && canListen()) listen();
}

export function leave() {
  closeDevice();
  change({ table: false, player: null, avatar: null, microphone: "off", choosing: null });
}

export const choose = (choosing) => change({ choosing });

/** The link that takes a role on the secure page. */
export const carriedTo = (secure, wanted) => `${secure}#join=${encodeURIComponent(JSON.stringify(wanted))}`;

export async function listen() {
  closeDevice();
  const opening = (device = new Device());
  const follow = () => {
    if (device !== opening) return;
    if (opening.ended && !document.hidden && role.microphone === "on") listen();
    else change({ microphone: opening.live ? "on" : "lost" });
  };
  change({ microphone: "opening" });
  try {
    await opening.open(follow);
    follow();
  } catch (error) {
    if (device !== opening) return;
    closeDevice();
    change({ microphone: FAULTS[error.name] ?? "busy" });
  }
}

export function stopListening() {
  closeDevice();
  change({ microphone: "off" });
}

export function reconnected() {
  stated = null;
  state();
}

/** Returns the reason, if the game has turned this page away. */
export function obey(order) {
  if (order.order === "seat") change({ player: order.player });
  else if (order.order !== "dismiss") device?.obey(order);
  else {
    const choosing = isSeat(role) || null;
    leave();
    choose(choosing);
    return order.reason;
  }
}

/** After a call or a lock, the microphone comes back when the page does, or at the first tap. */
function wake() {
  if (role.microphone !== "lost" || document.hidden) return;
  if (device.ended) listen();
  else device.resume();
}

function closeDevice() {
  device?.close();
  device = null;
}

function change(changes) {
  role = { ...role, ...changes };
  sessionStorage.setItem(STORED, JSON.stringify(role));
  state();
  report(role);
}

function state() {
  const { token, table, player, avatar } = role;
  const microphone = ["on", "lost"].includes(role.microphone) ? role.microphone : "off";
  // A table's page that cannot hear must not take over from one that can.
  const message = { type: "join", token, table: table && microphone === "on", player, avatar, microphone };
  if (stated === null && !message.table && !isSeat(role)) return;
  if (JSON.stringify(message) !== stated && send(message)) stated = JSON.stringify(message);
}

function parse(text, decode = String) {
  try {
    return JSON.parse(decode(text)) ?? {};
  } catch {
    return {};
  }
}
