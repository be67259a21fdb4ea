// Writing a quiz. The editor covers the page and is drawn apart from it, so the game never takes it away.
import { Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { Dialog } from "../parts/dialog.js";
import { edit } from "../stages/lobby/form.js";
import { count, html, render, useEffect, useLayoutEffect, useRef, useState } from "../ui.js";
import * as quiz from "./draft.js";
import { draft, LIMITS } from "./draft.js";
import { addRow, asSentence, focusRow, Rows } from "./rows.js";
import { readList, Sources } from "./sources.js";

const CHECK_AFTER_MS = 500;

/** `hostsDeck` is the deck that the host has chosen, which the saved quiz replaces in the lobby. */
export function newQuiz(hostsDeck) {
  draft.set({ open: true, hostsDeck, rows: [quiz.newRow()] });
}

export function editQuiz(name, hostsDeck) {
  draft.set({ open: true, hostsDeck, name, saved: name });
}

function Editor({ name, saved, changed, rows, notes, removed, hostsDeck }) {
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
    const unfinished = (row) => !row.answer && document.activeElement.closest(`#row-${row.id}`);
    const timer = setTimeout(
      () => quiz.check(unfinished).catch(({ message }) => setError(message)),
      CHECK_AFTER_MS,
    );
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
      onClose=${({ target }) => draft.get().open && target.showModal()}
      onDragOver=${drop}
      onDrop=${drop}
    >
      <div class="editor-bar">
        <h2 class="title">${title}</h2>
        <${Tally} rows=${rows} removed=${removed} />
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

/** How many questions there are, with buttons that visit each problem in turn and undo a removal. */
function Tally({ rows, removed }) {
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
      ${removed && html`<button type="button" class="link" onClick=${quiz.putBack}>Put question ${removed.index + 1} back</button>`}
    </p>
  `;
}

function Holder() {
  const state = draft.use();
  return state.open && html`<${Editor} ...${state} />`;
}

render(html`<${Holder} />`, document.body.appendChild(document.createElement("div")));
addEventListener("beforeunload", (event) => draft.get().changed && event.preventDefault());
