// A game's options as form controls, each with its line of explanation.
import { gameParts } from "../../games.js";
import { Emoji, MARKS } from "../../parts/art.js";
import { html } from "../../ui.js";

/** The game's module says which options are never folded away for this deck, and which mean nothing for it. */
export function Options({ form }) {
  const { game, deck, seated } = form;
  const chosenDeck = game.decks.find(({ name }) => name === deck.value);
  const { unfolded = {}, hidden = [] } = gameParts(game.name).optionsFor(chosenDeck);
  const offered = game.options.filter(({ name }) => !MARKS[name] && !hidden.includes(name));
  const folded = offered.filter(({ name }) => !unfolded[name]);
  const personal = offered.filter((option) => option.personal);
  const tableWide = (option) =>
    html`<${Control}
      key=${option.name}
      option=${option}
      about=${option.about}
      ...${form.tableWide(option)}
    />`;
  const ownRules = (row) => html`
    <fieldset class="options">
      <legend>Just for <bdi>${row.name}</bdi></legend>
      ${personal.map((option) => html`<${Control} option=${option} ...${form.personal(row, option)} />`)}
    </fieldset>
  `;
  return html`
    ${offered
      .filter(({ name }) => unfolded[name])
      .map(
        (option) =>
          html`<div class="unfolded"><${Emoji} name=${unfolded[option.name]} />${tableWide(option)}</div>`,
      )}
    ${
      folded.length > 0 &&
      html`
        <details>
          <summary>House rules <small>${inBrief(form, folded, personal)}</small></summary>
          <div class="options">${folded.map(tableWide)}</div>
          ${personal.length > 0 && seated.map(ownRules)}
        </details>
      `
    }
  `;
}

/** The rules that differ from the usual ones, so that none is played unseen. */
function inBrief(form, folded, personal) {
  const unusual = (option, { value }, usual, owner = "") =>
    value === usual ? [] : [`${option.label}${owner}: ${inWords(value)}`];
  return [
    ...folded.flatMap((option) => unusual(option, form.tableWide(option), option.default)),
    ...form.seated.flatMap((row) =>
      personal.flatMap((option) =>
        unusual(option, form.personal(row, option), form.tableWide(option).value, ` for ${row.name.trim()}`),
      ),
    ),
  ].join(" · ");
}

const inWords = (value) =>
  typeof value === "boolean" ? (value ? "on" : "off") : String(value).replaceAll("_", " ");

function Control({ option: { label, choices }, about, value, set }) {
  const input =
    typeof value === "boolean"
      ? html`<input
          type="checkbox"
          role="switch"
          checked=${value}
          onChange=${({ target }) => set(target.checked)}
        />`
      : html`
          <select value=${value} onChange=${({ target }) => set(choices[target.selectedIndex])}>
            ${choices.map((choice) => html`<option value=${choice}>${inWords(choice)}</option>`)}
          </select>
        `;
  return html`<label class="option"
    ><span><b>${label}</b> <small>${about}</small></span
    >${input}</label
  >`;
}
