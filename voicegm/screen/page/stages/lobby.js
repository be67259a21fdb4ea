// Setting a game up. What is said aloud meanwhile (the game, the deck, the roll call) fills the form in too.
import { arrange, press } from "../connection.js";
import { editQuiz, newQuiz } from "../editor/editor.js";
import { gameParts, gameTitle } from "../games.js";
import { Emoji, Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { Invitation } from "../parts/invitation.js";
import { isSeat } from "../role.js";
import { html, listed } from "../ui.js";
import { useForm } from "./lobby/form.js";
import { Names } from "./lobby/names.js";
import { Options } from "./lobby/options.js";

const DECK_EMOJI = { mixed: "game-die", usual: "framed-picture", endless: "sparkles" };

export function Lobby({ view, site, role }) {
  const form = useForm(view);
  const { game, deck } = form;
  const start = (event) => {
    event.preventDefault();
    const changed = deck.value !== game.deck && game.decks.some(({ name }) => name === deck.value);
    arrange(game.name, form.players, form.options(), changed ? deck.value : null);
  };
  return html`
    <form class="lobby" onSubmit=${start}>
      ${view.saved.length > 0 && html`<${SavedGames} view=${view} />`}
      <div class="shelf">
        <fieldset class="games">
          <legend class="shout">Pick a game</legend>
          ${view.games.map(
            (each) =>
              html`<${GameBox}
                key=${each.name}
                game=${each}
                picked=${each === game}
                pick=${form.pickGame}
              />`,
          )}
        </fieldset>
        ${game.decks.length > 0 && html`<${Decks} game=${game} chosen=${deck} mayEdit=${!isSeat(role)} />`}
      </div>
      <div class="setup">
        <div class="panel">
          <${Names} form=${form} />
          <${Options} form=${form} />
          ${site.link && !role.player && html`<${Invitation} site=${site} />`}
        </div>
        <${Button} type="submit" icon="play" tone="bold large">Start the game<//>
      </div>
    </form>
  `;
}

function SavedGames({ view }) {
  return html`
    <div class="saved">
      ${view.saved.map(
        ({ game, players }) => html`
          <${Button} key=${game} icon="undo" tone="go" onClick=${() => press("resume", null, null, game)}>
            Go back to ${gameTitle({ ...view, game })} with ${listed(players)}
          <//>
        `,
      )}
    </div>
  `;
}

function GameBox({ game, picked, pick }) {
  const { Cover, tagline } = gameParts(game.name);
  return html`
    <label class="game-box panel">
      <input type="radio" name="game" class="unseen" checked=${picked} onChange=${() => pick(game.name)} />
      <span class="cover" data-cover=${game.name} aria-hidden="true"><${Cover} /></span>
      <span class="blurb">
        <strong>${game.title}</strong>
        <span>${tagline}</span>
        <small>${game.fewest} to ${game.most} players</small>
      </span>
      ${picked && html`<span class="tick"><${Icon} name="yes" /></span>`}
    </label>
  `;
}

/** A player's own phone cannot open a quiz, because that would show its answers. */
function Decks({ game, chosen, mayEdit }) {
  const picked =
    game.decks.find(({ name }) => name === chosen.value) ?? game.decks.find(({ name }) => name === game.deck);
  const box = (deck) => {
    return html`
      <label key=${deck.name} class="deck panel">
        <input
          type="radio"
          name="deck"
          class="unseen"
          checked=${deck === picked}
          onChange=${() => chosen.set(deck.name)}
        />
        <${Emoji} name=${DECK_EMOJI[deck.name] ?? "memo"} />
        <b>${deck.title}</b>
        ${deck === picked && html`<span class="tick"><${Icon} name="yes" /></span>`}
      </label>
    `;
  };
  return html`
    <fieldset class="decks">
      <legend class="shout">Pick the cards</legend>
      ${game.decks.map(box)}
      <${Button} icon="add" onClick=${() => newQuiz(game.deck)}>Make a quiz<//>
      ${
        mayEdit &&
        picked?.own &&
        html`<${Button} icon="edit" onClick=${() => editQuiz(picked.title, game.deck)}>Edit this quiz<//>`
      }
    </fieldset>
  `;
}
