import { html } from "../ui.js";

/** The --lan link, for another device to scan or type. */
export function Invitation({ site }) {
  return html`
    <div class="invitation">
      <img src=${`link.svg?${site.link}`} alt="QR code of the link" />
      <p>
        <strong>A phone each, a tablet or a TV</strong>
        Scan this on the same network, or open <code>${site.link}</code>
        ${site.others.map((link) => html`<small key=${link}>or <code>${link}</code></small>`)}
        ${site.advice && html`<small>${site.advice}</small>`}
      </p>
    </div>
  `;
}
