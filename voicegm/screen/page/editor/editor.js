// Writing a quiz. The editor covers the page and is drawn apart from it, so the game never takes it away.
import { Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { edit } from "../stages/lobby/form.js";
import { count, html, render, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../ui.js";
import * as quiz from "./draft.js";
import { draft, LIMITS } from "./draft.js";
import { asSentence, Row } from "./row.js";

const CHECK_AFTER_MS = 500;
const EXAMPLE = "1. What is the capital of France? Paris\n2. How many legs has a spider? 8";

/** `hostsDeck` is the deck that the host has chosen, which the saved quiz replaces in the lobby. */
export function newQuiz(hostsDeck) {
  draft.set({ open: true, hostsDeck, rows: [quiz.newRow()] });
}

export function editQuiz(name, hostsDeck) {
  draft.set({ open: true, hostsDeck, name, saved: name });
}

function Editor({ name, saved, changed, rows, notes, hostsDeck }) {
  const [dialog, asking] = [useRef(), useRef()];
  const [error, setError] = useState("");
  const [busy, setBusy] = useState(false);
  const [question, setQuestion] = useState(null);
  const attempt = async (job) => {
    setError("");
    setBusy(true);
    await job().catch(({ message }) => setError(message));
    setBusy(false);
  };
  const ask = (title, text, yes, job) => setQuestion({ title, text, yes, job });
  useLayoutEffect(() => {
    dialog.current.showModal();
    if (!rows.length) attempt(quiz.open);
  }, []);
  useLayoutEffect(() => void (question && asking.current.showModal()), [question]);
  useEffect(() => {
    const timer = setTimeout(() => quiz.check().catch(({ message }) => setError(message)), CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [rows]);

  const close = async () => {
    dialog.current.close();
    draft.reset();
  };
  const leave = (event) => {
    event.preventDefault();
    if (changed) ask("Leave without saving?", "What you have changed here will be lost.", "Leave", close);
    else close();
  };
  const store = async (replace) => {
    try {
      edit("deck", `quiz:${await quiz.save(replace)}`, hostsDeck); // As in cards/builtin.py.
      close();
    } catch (refusal) {
      if (!refusal.exists) throw refusal;
      ask("Replace the saved quiz?", `${refusal.message} This one will take its place.`, "Replace it", () =>
        store(true),
      );
    }
  };
  const save = async () => {
    if (draft.get().list?.trim()) return readList();
    await quiz.check();
    const written = quiz.writtenRows();
    const faulty = written.filter((row) => !row.read?.playable);
    if (!faulty.length) return store(false);
    focusRow(faulty[0]);
    if (faulty.length === written.length) throw new Error("No question can be played yet.");
    const text = `${count(faulty.length, "question")} cannot be played yet, and would not be saved.`;
    ask("Save only the others?", text, "Save the others", () => store(false));
  };
  const remove = () =>
    ask("Delete this quiz?", `“${saved}” will be gone for good.`, "Delete it", () =>
      quiz.remove().then(close),
    );
  const upload = (files) =>
    attempt(async () => {
      for (const file of files) focusRow((await quiz.upload(file))[0]);
    });
  const drop = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") upload([...event.dataTransfer.files]);
  };
  const title = saved ? "Edit the quiz" : "Make a quiz";
  return html`
    <dialog
      class="editor"
      ref=${dialog}
      aria-label=${title}
      onKeyDown=${(event) => event.key === "Escape" && leave(event)}
      onCancel=${(event) => event.target === dialog.current && leave(event)}
      onDragOver=${drop}
      onDrop=${drop}
    >
      <div class="editor-bar">
        <h2 class="title">${title}</h2>
        <${Tally} rows=${rows} />
        <${Button} icon="no" onClick=${leave}>Close<//>
        <${Button} icon="yes" tone="bold" onClick=${() => busy || attempt(save)}>Save<//>
        <div role="alert">
          ${error && html`<p class="notice"><${Icon} name="warning" />${asSentence(error)}</p>`}
        </div>
      </div>
      <div class="editor-sheet" tabindex="-1" aria-busy=${busy}>
        <section class="panel">
          <label class="field">
            <span>Name of the quiz</span>
            <input
              value=${name}
              placeholder="Grandma's quiz"
              maxlength=${LIMITS.name}
              autocomplete="off"
              autofocus=${!saved}
              onInput=${({ target }) => draft.set({ name: target.value, changed: true })}
            />
          </label>
          ${saved && name !== saved && html`<p>A new name saves a copy, and “${saved}” stays as it was.</p>`}
          <${Sources} upload=${upload} attempt=${attempt} />
        </section>
        ${notes.map((note) => html`<p class="notice"><${Icon} name="warning" />${asSentence(note)}</p>`)}
        <${Rows} rows=${rows} />
        <div class="editor-end">
          ${rows.length < LIMITS.questions && html`<${Button} icon="add" onClick=${addRow}>Add a question<//>`}
          ${saved && html`<${Button} icon="no" tone="stop" onClick=${remove}>Delete the quiz<//>`}
        </div>
      </div>
    </dialog>
    <${Dialog} handle=${asking} title=${question?.title} before=${html`<p>${question?.text}</p>`}>
      <${Button} icon="undo">Go back<//>
      <${Button} icon="yes" onClick=${() => attempt(question.job)}>${question?.yes}<//>
    <//>
  `;
}

/** How many questions there are, and a button that goes to each one with a problem in turn. */
function Tally({ rows }) {
  const written = rows.filter((row) => !quiz.isBlank(row));
  const doubtful = written.filter((row) => row.read?.problems.length);
  const visited = useRef();
  const after = (row) => rows.indexOf(row) > rows.findIndex(({ id }) => id === visited.current);
  const visit = () => {
    const row = doubtful.find(after) ?? doubtful[0];
    visited.current = row.id;
    focusRow(row);
  };
  return html`
    <p class="quiz-tally">
      <span role="status">${count(written.length, "question")}</span>
      ${doubtful.length > 0 && html`<button type="button" class="link" onClick=${visit}>${doubtful.length} to look at</button>`}
    </p>
  `;
}

function Sources({ upload, attempt }) {
  const picker = useRef();
  const list = draft.get().list;
  const picked = ({ target }) => {
    upload([...target.files]);
    target.value = "";
  };
  const { megabytes, questions } = LIMITS;
  return html`
    <div class="sources">
      <${Button} icon="paste" aria-expanded=${list !== null} onClick=${() => draft.set({ list: list ?? "" })}
        >Paste a list<//
      >
      <${Button} icon="file" onClick=${() => picker.current.click()}>Choose a file<//>
      <input ref=${picker} type="file" hidden onChange=${picked} />
      <p>
        ${`Or drop a spreadsheet or text file here, of up to ${megabytes} MB and ${questions.toLocaleString("en")} questions. Only this screen shows the answers.`}
      </p>
    </div>
    ${
      list !== null &&
      html`
        <label class="field pasted">
          <span>Your list, with the answer after each question</span>
          <textarea
            rows="6"
            value=${list}
            placeholder=${EXAMPLE}
            ref=${focusOnce}
            onInput=${({ target }) => draft.set({ list: target.value, changed: true })}
          ></textarea>
        </label>
        <${Button} icon="add" tone="go" onClick=${() => attempt(readList)}>Add these questions<//>
      `
    }
  `;
}

function Rows({ rows }) {
  return html`
    <ol aria-label="Questions">
      ${rows.map((row, index) => html`<${KeptRow} key=${row.id} row=${row} number=${index + 1} />`)}
    </ol>
  `;
}

/** Only the row that has changed is drawn again, so typing stays quick in a long quiz. */
function KeptRow({ row, number }) {
  const onward = () => {
    const next = draft.get().rows[number];
    if (next) focusRow(next);
    else addRow();
  };
  const remove = () => {
    const rows = draft.get().rows.toSpliced(number - 1, 1);
    quiz.setRows(rows.length ? rows : [quiz.newRow()]);
    document.querySelector(".editor-sheet").focus({ preventScroll: true });
  };
  return useMemo(() => html`<${Row} ...${{ row, number, onward, remove }} />`, [row, number]);
}

async function readList() {
  const [first] = await quiz.paste();
  focusRow(first);
}

function addRow() {
  const { rows } = draft.get();
  const row = { ...quiz.newRow(), topic: rows.at(-1)?.topic ?? "" };
  draft.set({ rows: [...rows, row] });
  focusRow(row);
}

const focusOnce = (field) => field && queueMicrotask(() => field.focus());

/** Waits for the redraw, because the row may be new. */
function focusRow(row) {
  queueMicrotask(() => document.querySelector(`#row-${row?.id} textarea`)?.focus());
}

function Holder() {
  const state = draft.use();
  return state.open && html`<${Editor} ...${state} />`;
}

render(html`<${Holder} />`, document.body.appendChild(document.createElement("div")));
addEventListener("beforeunload", (event) => draft.get().changed && event.preventDefault());
