// The questions in the editor, each with how it was read and what is wrong with it.
import { Icon } from "../parts/art.js";
import { classes, html, useMemo, useState } from "../ui.js";
import { changeRow, draft, isBlank, LIMITS, newRow, removeRow } from "./draft.js";

const EXTRAS = {
  others: ["Also accept", "One on each line"],
  options: ["Choices to read out", "One on each line, with the right one"],
  topic: ["Round", "Such as Animals"],
};

export const asSentence = (text) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?!]$/, "$&.");

export function addRow() {
  const { rows } = draft.get();
  const row = { ...newRow(), topic: rows.at(-1)?.topic ?? "" };
  draft.set({ rows: [...rows, row] });
  focusRow(row);
}

/** Waits for the redraw, because the row may be new. */
export function focusRow(row) {
  queueMicrotask(() => document.querySelector(`#row-${row?.id} textarea`)?.focus());
}

export function Rows({ rows }) {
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
    removeRow(number - 1);
    document.querySelector(".editor-sheet").focus({ preventScroll: true });
  };
  return useMemo(() => html`<${Row} ...${{ row, number, onward, remove }} />`, [row, number]);
}

/** Enter goes on to the answer, and from there to the next question. */
function Row({ row, number, onward, remove }) {
  const [unfolded, unfold] = useState(false);
  const [extras, setExtras] = useState([]); // A field that has been used stays, even while it is empty.
  const shown = Object.keys(EXTRAS).filter((name) => unfolded || row[name] || extras.includes(name));
  const field = (name, label, placeholder, enter) => html`
    <label key=${name} class="field" data-field=${name}>
      <span>${label}<span class="unseen"> ${number}</span></span>
      <textarea
        rows=${row[name].split("\n").length}
        value=${row[name]}
        placeholder=${placeholder}
        maxlength=${LIMITS.characters}
        aria-describedby="read-${row.id}"
        onFocus=${() => setExtras(shown)}
        onInput=${({ target }) => changeRow(row.id, { [name]: target.value })}
        onKeyDown=${(event) => {
          if (!enter || event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          enter(event.target);
        }}
      ></textarea>
    </label>
  `;
  // A whole list that is pasted into an empty row was meant for the list's box.
  const pasted = (event) => {
    const list = event.clipboardData.getData("text");
    if (!isBlank(row) || !list.trim().includes("\n") || draft.get().list !== null) return;
    event.preventDefault();
    draft.set({ list, changed: true });
  };
  const toAnswer = (question) => question.closest("li").querySelector("[data-field=answer] textarea").focus();
  return html`
    <li id="row-${row.id}" class=${classes("quiz-row panel", { faulty: row.read?.playable === false })}>
      <b class="number" aria-hidden="true">${number}</b>
      <div class="fields" onPaste=${pasted}>
        ${field("question", "Question", number === 1 ? "What is the capital of France?" : "", toAnswer)}
        ${field("answer", "Answer", number === 1 ? "Paris" : "", onward)}
        ${shown.map((name) => field(name, ...EXTRAS[name]))}
      </div>
      <button type="button" class="remove" aria-label="Remove question ${number}" onClick=${remove}>
        <${Icon} name="no" />
      </button>
      <div class="beneath">
        <div class="read" id="read-${row.id}">
          ${row.read && !isBlank(row) && html`<${Reading} typed=${row.question} ...${row.read} />`}
        </div>
        ${
          shown.length < Object.keys(EXTRAS).length &&
          html`
            <button type="button" class="link" onClick=${() => unfold(true)}>
              Choices and more<span class="unseen"> for question ${number}</span>
            </button>
          `
        }
      </div>
    </li>
  `;
}

function Reading({ typed, row, playable, reading, problems }) {
  const reworded = playable && row.question !== typed.trim();
  return html`
    ${reworded && html`<p>It will be asked as “${row.question}”</p>`}
    ${playable && html`<p class="fine"><${Icon} name="yes" />${reading}</p>`}
    ${problems.map(
      (problem) =>
        html`<p class="problem"><${Icon} name=${playable ? "warning" : "no"} />${asSentence(problem)}</p>`,
    )}
  `;
}
