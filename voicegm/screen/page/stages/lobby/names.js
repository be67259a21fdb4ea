// Who is playing, with the switches that decide whether each of them can play at all.
import { Avatar, Emoji, Icon, MARKS } from "../../parts/art.js";
import { Button } from "../../parts/button.js";
import { html, useLayoutEffect, useRef } from "../../ui.js";
import { emptyRow } from "./form.js";

const NAME_CHARACTERS = 24;

export function Names({ form }) {
  const { game, rows, players } = form;
  const switches = game.options.filter(({ name }) => MARKS[name]);
  const list = useRef();
  const focusRow = useRef(null);
  useLayoutEffect(() => {
    list.current.querySelectorAll(".name > input")[focusRow.current]?.focus();
    focusRow.current = null;
  });
  const rearrange = (rows, focus) => {
    focusRow.current = focus;
    form.setRows(rows);
  };
  const remove = (index) =>
    rearrange(rows.length > 1 ? rows.toSpliced(index, 1) : [{ ...emptyRow }], Math.max(0, index - 1));
  const add = () => rearrange([...rows, { ...emptyRow }], rows.length);
  // Enter after a name goes on to the next one. In an empty row it starts the game, as in any form.
  const onward = (event, index) => {
    if (event.key !== "Enter" || event.isComposing || !rows[index].name.trim() || index + 1 >= game.most)
      return;
    event.preventDefault();
    if (index + 1 < rows.length) rearrange(rows, index + 1);
    else add();
  };
  const nameRow = (row, index) => {
    const name = row.name.trim();
    const place = `Player ${index + 1}`;
    return html`
      <div class="name">
        ${name ? html`<${Avatar} name=${name} players=${players} />` : html`<span class="avatar vacant"><${Icon} name="unsure" /></span>`}
        <input
          aria-label=${place}
          placeholder=${place}
          value=${row.name}
          autocomplete="off"
          maxlength=${NAME_CHARACTERS}
          onInput=${({ target }) => form.rename(row, target.value)}
          onKeyDown=${(event) => onward(event, index)}
        />
        <span class="chips">
          ${switches.map((option) => html`<${Chip} option=${option} whose=${name || place} ...${form.personal(row, option)} />`)}
        </span>
        <button
          type="button"
          class="remove"
          aria-label="Remove player ${index + 1}"
          onClick=${() => remove(index)}
        >
          <${Icon} name="no" />
        </button>
      </div>
    `;
  };
  return html`
    <fieldset>
      <legend>Who is playing?</legend>
      <div class="names" ref=${list}>${rows.map(nameRow)}</div>
      <div class="after-names">
        ${rows.length < game.most && html`<${Button} icon="add" onClick=${add}>Add a player<//>`}
        <ul>
          ${switches.map(
            ({ name, label, about }) => html`
              <li>
                <${Emoji} name=${MARKS[name]} /><span id="about-${name}"><b>${label}:</b> ${about}</span>
              </li>
            `,
          )}
        </ul>
      </div>
    </fieldset>
  `;
}

function Chip({ option, whose, value, set }) {
  return html`
    <label class="chip">
      <input
        type="checkbox"
        role="switch"
        aria-label="${option.label}: ${whose}"
        aria-describedby="about-${option.name}"
        checked=${value}
        onChange=${({ target }) => set(target.checked)}
      />
      ${value ? html`<${Icon} name="yes" />` : html`<${Emoji} name=${MARKS[option.name]} />`}${option.label}
    </label>
  `;
}
