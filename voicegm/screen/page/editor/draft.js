// The quiz that is being written, and the requests to screen/quizzes.py that read, check and save it.
import { keep } from "../kept.js";
import { randomId } from "../lines.js";

export const LIMITS = { megabytes: 2, questions: 1000, characters: 1000, name: 60 }; // As in cards/library.py.
const OFFLINE =
  "The game is out of reach. Your questions are kept on this page, so try again when it is back.";

/**
 * `saved` is the name under which it was opened, `list` is text that has been pasted but not yet read, and
 * `notes` are the problems of a whole file.
 * A row's `read` is what the game made of it, or null while that is not known.
 */
export const draft = keep("voicegm-quiz", {
  open: false,
  changed: false,
  name: "",
  saved: null,
  hostsDeck: "",
  list: null,
  rows: [],
  notes: [],
  removed: null,
});

export const newRow = () => ({
  id: randomId(),
  question: "",
  answer: "",
  others: "",
  options: "",
  topic: "",
  read: null,
});
export const isBlank = (row) => !(row.question + row.answer + row.others + row.options).trim();
export const writtenRows = () => draft.get().rows.filter((row) => !isBlank(row));
const setRows = (rows) => draft.set({ rows, changed: true });

export function changeRow(id, changes) {
  setRows(draft.get().rows.map((row) => (row.id === id ? { ...row, ...changes, read: null } : row)));
}

export function removeRow(index) {
  const { rows } = draft.get();
  draft.set({ removed: isBlank(rows[index]) ? null : { index, row: rows[index] } });
  setRows(rows.length > 1 ? rows.toSpliced(index, 1) : [newRow()]);
}

export function putBack() {
  const { index, row } = draft.get().removed;
  draft.set({ removed: null, rows: draft.get().rows.toSpliced(index, 0, row) });
}

export async function open() {
  add(await request({ type: "open", name: draft.get().saved }));
  draft.set({ changed: false });
}

export async function paste() {
  const text = draft.get().list;
  withinLimit("The list", new Blob([text]));
  const added = add(await request({ type: "paste", text }));
  draft.set({ list: null });
  return added;
}

export async function upload(file) {
  withinLimit(file.name, file);
  const added = add(await request({ type: "upload", filename: file.name, data: await base64(file) }));
  if (!draft.get().name) draft.set({ name: file.name.replace(/\.\w+$/, "").slice(0, LIMITS.name) });
  return added;
}

/** Asks about the rows that have been edited. A row that changes again meanwhile stays unread. */
export async function check(leaveOut = () => false) {
  const unread = writtenRows().filter((row) => !row.read && !leaveOut(row));
  if (!unread.length) return;
  const { rows } = await request({ type: "check", rows: unread.map(asQuizRow) });
  const reads = new Map(rows.map((read, index) => [unread[index], read]));
  draft.set({
    rows: draft.get().rows.map((row) => (reads.has(row) ? { ...row, read: reads.get(row) } : row)),
  });
}

/** Gives the name under which the quiz is listed. */
export function save(replace) {
  const rows = writtenRows().filter((row) => row.read?.playable !== false);
  return request({ type: "save", name: draft.get().name, rows: rows.map(asQuizRow), replace });
}

export const remove = () => request({ type: "delete", name: draft.get().saved });

/** Throws an error whose message is fit to be shown, and which has `exists` if the name is taken. */
async function request(message) {
  const response = await fetch("quizzes", { method: "POST", body: JSON.stringify(message) }).catch(() => {
    throw new Error(OFFLINE);
  });
  if (response.ok) return response.json();
  throw Object.assign(new Error(await response.text()), { exists: response.status === 409 });
}

function add({ rows, problems }) {
  const before = writtenRows();
  if (before.length + rows.length > LIMITS.questions)
    throw new Error(
      `That would make more than ${LIMITS.questions.toLocaleString("en")} questions, so none was added.`,
    );
  const added = rows.map((read) => {
    const { question, answers, options, topic } = read.row;
    const [answer = "", ...others] = answers;
    return {
      ...newRow(),
      question,
      answer,
      others: others.join("\n"),
      options: options.join("\n"),
      topic,
      read,
    };
  });
  draft.set({ rows: [...before, ...added], notes: problems, changed: true });
  return added;
}

function asQuizRow({ question, answer, others, options, topic }) {
  const lines = (text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  return { question, answers: lines(`${answer}\n${others}`), options: lines(options), topic };
}

function withinLimit(name, { size }) {
  if (size > LIMITS.megabytes * 1e6)
    throw new Error(`${name} is larger than the limit of ${LIMITS.megabytes} MB.`);
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be opened. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}
