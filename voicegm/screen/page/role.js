// What this page is at the table: its microphone, a player's seat, or only a screen.
// The role outlives a reload, and is stated afresh on every connection.
import { send } from "./connection.js";
import { randomId } from "./lines.js";
import { Microphone } from "./sound/microphone.js";

const STORED = "voicegm-role";
const BROWSER = "voicegm-browser"; // Shared by this browser's tabs, so that a new tab may take its seat back.
const JOINING = /^#join(?:=(.*))?$/; // As in network.py. What follows is a role, brought from the plain page.
const QUIET = /iPhone|iPod/.test(navigator.userAgent);
const NO_ROLE = { table: false, player: null, avatar: null, asks: null, listens: false };

/**
 * `asks` is what was just tapped ("seat" or "rename"), until the game has answered.
 * `listens` is whether the owner wants the microphone on, and `microphone` is what it is doing.
 * `choosing` is whether the choice of roles is on show; null leaves that to the situation.
 * `dismissed` is why the game took this page's role away.
 */
let role = { ...NO_ROLE, tab: randomId(), microphone: "off", choosing: null, dismissed: "" };
let browser = localStorage.getItem(BROWSER) ?? randomId();
let stated = null;
let report = () => {};
const microphone = new Microphone((state) => change({ microphone: state }));

export const isSeat = ({ player, avatar }) => player !== null || avatar !== null;
export const hasRole = (role) => role.table || isSeat(role);
export const canListen = () => isSecureContext && Boolean(navigator.mediaDevices);

export function followRole(callback) {
  report = callback;
  const joining = location.hash.match(JOINING);
  const carried = joining?.[1] && parse(joining[1], decodeURIComponent);
  if (joining) history.replaceState(null, "", location.pathname);
  browser = carried?.browser ?? browser;
  localStorage.setItem(BROWSER, browser);
  if (carried) take(carried, true);
  else change({ ...parse(sessionStorage.getItem(STORED)), microphone: "off" });
  if (joining && !hasRole(role)) choose(true);
}

/** The link that takes a role on the secure page. */
export const carriedTo = (secure, wanted) =>
  `${secure}#join=${encodeURIComponent(JSON.stringify({ ...wanted, browser }))}`;

export function take({ table = false, player = null, avatar = null }, listens = role.listens) {
  ask({ table, player, avatar, asks: "seat", listens: Boolean(listens) && canListen() });
}

export const rename = (player) => ask({ player, asks: "rename" });
export const leave = () => change({ ...NO_ROLE, choosing: null });
export const choose = (choosing) => change({ choosing, dismissed: "" });
export const forgetDismissal = () => change({ dismissed: "" });
export const stopListening = () => change({ listens: false });

export function listen() {
  microphone.set(false);
  ask({ listens: true, asks: role.table ? "seat" : role.asks });
}

/** The microphone is open only while its owner wants it, and the game is there to hear it. */
export const openMicrophoneIf = (heard) => microphone.set(heard && role.listens);

export function reconnected() {
  stated = null;
  state();
}

export function obey(order) {
  if (!["seat", "dismiss"].includes(order.order)) microphone.obey(order);
  else if (order.asked !== role.player || !hasRole(role)) return;
  else if (order.order === "seat") change({ player: order.player, asks: null });
  else change({ ...NO_ROLE, choosing: isSeat(role), dismissed: order.reason });
}

function ask(changes) {
  stated = null;
  change({ ...changes, choosing: false, dismissed: "" });
}

function change(changes) {
  role = { ...role, ...changes };
  sessionStorage.setItem(STORED, JSON.stringify(role));
  state();
  report(role);
}

function state() {
  const { table, player, avatar, asks } = role;
  const token = `${browser}.${role.tab}`;
  const sound = ["on", "lost"].includes(role.microphone) ? role.microphone : "off";
  // A table's page that cannot hear must not take over from one that can.
  const message = { token, table: table && sound === "on", player, avatar, microphone: sound, quiet: QUIET };
  const text = JSON.stringify(message);
  if (text !== stated && send({ type: "join", asks, ...message })) stated = text;
}

function parse(text, decode = String) {
  try {
    return JSON.parse(decode(text)) ?? {};
  } catch {
    return {};
  }
}
