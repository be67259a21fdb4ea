// A game's options as form controls. Those that decide whether someone can play at all are never folded away.
import { Emoji } from "../parts/art.js";
import { html } from "../ui.js";

const ACCESS = {
  colour_questions: {
    emoji: "artist-palette",
    hint: "Switch off if anyone finds colours hard to tell apart.",
  },
};

const personal = (option, player) => `${option.name}:${player}`; // As in core/options.py.

/** The options to start with: every table-wide value, and the personal ones of those who are playing. */
export function chosenOptions(game, players, values) {
  const entries = game.options.flatMap((option) => [
    [option.name, values[option.name] ?? option.value],
    ...players.map((player) => [personal(option, player), values[personal(option, player)]]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function Options({ game, players, values, change }) {
  const control = (option, key, label) => html`
    <${Control}
      key=${key}
      label=${label}
      choices=${option.choices}
      change=${(value) => change(key, value)}
      value=${values[key] ?? values[option.name] ?? option.value}
    />
  `;
  const others = game.options.filter((option) => !ACCESS[option.name]);
  const ownOptions = game.options.filter((option) => option.personal);
  return html`
    ${game.options
      .filter((option) => ACCESS[option.name])
      .map(
        (option) => html`
          <div class="access">
            <${Emoji} name=${ACCESS[option.name].emoji} />
            ${control(
              option,
              option.name,
              html`<b>${option.label}</b> <small> ${ACCESS[option.name].hint}</small>`,
            )}
          </div>
        `,
      )}
    ${
      others.length > 0 &&
      html`
        <details open=${Object.keys(game.personal).length > 0}>
          <summary>House rules</summary>
          <div class="options">${others.map((option) => control(option, option.name, option.label))}</div>
          ${
            ownOptions.length > 0 &&
            players.map(
              (player) => html`
                <fieldset class="options">
                  <legend>Just for <bdi>${player}</bdi></legend>
                  ${ownOptions.map((option) => control(option, personal(option, player), option.label))}
                </fieldset>
              `,
            )
          }
        </details>
      `
    }
  `;
}

function Control({ label, value, choices, change }) {
  const input =
    typeof value === "boolean"
      ? html`<input
          type="checkbox"
          role="switch"
          checked=${value}
          onChange=${({ target }) => change(target.checked)}
        />`
      : html`
          <select value=${value} onChange=${({ target }) => change(choices[target.selectedIndex])}>
            ${choices.map(
              (choice) => html`<option value=${choice}>${String(choice).replaceAll("_", " ")}</option>`,
            )}
          </select>
        `;
  return html`<label class="option"><span>${label}</span>${input}</label>`;
}
