import { html } from "../ui.js";

/** The --lan link, for another device to scan or type. */
export function Invitation({ link }) {
  return html`
    <div class="invitation">
      <img src="link.svg" alt="QR code of the link" />
      <p>
        <strong>Add a tablet, phone or TV</strong>
        Scan this on the same network, or open <code>${link}</code>
      </p>
    </div>
  `;
}
