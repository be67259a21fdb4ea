// Before the secure page: a picture of the warning that the browser is about to give, and what to tap on it.
import { Emoji, Icon } from "../parts/art.js";
import { Button } from "../parts/button.js";
import { carriedTo } from "../role.js";
import { html } from "../ui.js";

/** Its heading and the words to tap, as this browser has them. */
function wording(host) {
  const agent = navigator.userAgent;
  if (/Firefox\//.test(agent)) return ["Security risk", "Advanced…", "Accept the Risk and Continue"];
  if (/Edg\w*\//.test(agent)) return ["Not private", "Advanced", `Continue to ${host}`];
  if (/Chrome\/|CriOS\//.test(agent)) return ["Not private", "Advanced", `Proceed to ${host}`];
  return ["Not private", "Show Details", "visit this website"];
}

export function Warning({ site, wanted, back, stay }) {
  const [heading, first, second] = wording(new URL(site.secure).hostname);
  return html`
    <div class="joining">
      <section class="panel">
        <h2>${site.warns ? "Your browser may warn you" : "A microphone needs the secure page"}</h2>
        ${
          site.warns &&
          html`
            <ol class="sketches">
              <${Sketch} emoji="warning" heading=${heading} tap=${first} />
              <${Sketch} emoji="warning" heading=${heading} tap=${second} />
              <${Sketch} emoji="studio-microphone" heading="Microphone?" tap="Allow" />
            </ol>
            <p>
              A microphone needs a secure page. The game has made its own certificate, which your browser has
              never seen. Your voice goes only to the game's computer.
            </p>
          `
        }
        <a class="button bold large" href=${carriedTo(site.secure, wanted)}
          ><${Icon} name="send" />Continue</a
        >
        ${!wanted.table && html`<${Button} icon="me" onClick=${stay}>No microphone, just a button<//>`}
      </section>
      <p><${Button} icon="undo" onClick=${back}>Back<//></p>
    </div>
  `;
}

function Sketch({ emoji, heading, tap }) {
  return html`
    <li>
      <${Emoji} name=${emoji} /><b>${heading}</b><i></i>
      <span class="tap"><span class="unseen">Tap </span>${tap}</span>
      <${Emoji} name="backhand-index-pointing-up" class="finger" />
    </li>
  `;
}
