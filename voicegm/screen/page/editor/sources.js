// Adding questions from a pasted list or a file.
import { Button } from "../parts/button.js";
import { html, useRef } from "../ui.js";
import { draft, LIMITS, paste } from "./draft.js";
import { focusRow } from "./rows.js";

const EXAMPLE = "1. What is the capital of France? Paris\n2. How many legs has a spider? 8";

const focusOnce = (field) => field && queueMicrotask(() => field.focus());

export function Sources({ upload, attempt }) {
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

export async function readList() {
  const [first] = await paste();
  focusRow(first);
}
