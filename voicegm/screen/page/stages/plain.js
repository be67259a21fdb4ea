// What a game gets when it has no board module: its score and its clock. The captions do the rest.
import { Emoji } from "../parts/art.js";
import { Timer } from "../parts/timer.js";
import { html } from "../ui.js";
import { Celebration, Standing } from "./moments.js";

export const tagline = "";

export const isTurn = () => false;
export const news = () => "";
export const optionsFor = () => ({});

export function Score({ view }) {
  return html`<${Standing} view=${view} scores=${view.standing} label="Score" />`;
}

export function Finale({ view }) {
  return html`<${Celebration} view=${view}><${Score} view=${view} /><//>`;
}

export function Cover() {
  return html`<${Emoji} name="game-die" />`;
}

export function Board({ view }) {
  return html`
    <section class="moment">
      ${view.clock ? html`<${Timer} clock=${view.clock} />` : html`<${Emoji} name="game-die" class="hero" />`}
      <${Score} view=${view} />
    </section>
  `;
}
