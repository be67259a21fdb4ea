// For a player who does not speak: who they are, a text box, and the game's own one-tap phrases.
import { type } from "../connection.js";
import { html, useRef, useState } from "../ui.js";
import { Emoji, Icon } from "./art.js";
import { Button } from "./button.js";

const TEXT_CHARACTERS = 400; // As in messages.py.
const TYPIST = "voicegm-typist";

export function Typing({ view, seat }) {
  const [chosen, choose] = useState(() => sessionStorage.getItem(TYPIST));
  const player = !seat && view.players.includes(chosen) ? chosen : null;
  if (seat) sessionStorage.removeItem(TYPIST);
  const began = useRef(null); // What the host was listening for when the line was begun.
  const remember = ({ target }) => {
    choose(target.value);
    sessionStorage.setItem(TYPIST, target.value);
  };
  const [sending, setSending] = useState("");
  const submit = async (event) => {
    event.preventDefault();
    const { words } = event.target.elements;
    const [text, since] = [words.value, began.current ?? view.listening];
    if (!text.trim()) return;
    words.value = "";
    began.current = null;
    setSending(text);
    const taken = await type(text, player, since);
    setSending((newest) => (newest === text ? "" : newest));
    if (taken) return;
    // It goes back into the box, and still belongs to the question for which it was typed.
    words.value = `${text} ${words.value}`.trim();
    began.current = since;
  };
  const note = ({ target }) => (began.current = target.value ? (began.current ?? view.listening) : null);
  return html`
    <form class="typing" onSubmit=${submit}>
      ${
        !seat &&
        view.players.length > 0 &&
        html`
          <select aria-label="Who is typing" value=${player ?? ""} onChange=${remember}>
            <option value="">Anyone</option>
            ${view.players.map((name) => html`<option key=${name} value=${name}>${name}</option>`)}
          </select>
        `
      }
      <input
        name="words"
        aria-label="Type instead of speaking"
        placeholder=${sending ? `Sending “${sending}”…` : "Type instead…"}
        maxlength=${TEXT_CHARACTERS}
        autocomplete="off"
        autocapitalize="none"
        enterkeyhint="send"
        onInput=${note}
      />
      <button class="button round bold" aria-label="Send"><${Icon} name="send" /></button>
    </form>
  `;
}

/** A button that types a phrase for whoever is chosen beside the text box. */
export function Phrase({ text, emoji, players, children }) {
  const say = () => {
    const chosen = sessionStorage.getItem(TYPIST);
    type(text, players.includes(chosen) ? chosen : null);
  };
  return html`<${Button} icon=${html`<${Emoji} name=${emoji} />`} onClick=${say}>${children}<//>`;
}
