// The die, and the memory aid that explains its faces.
import { Icon } from "../../parts/art.js";
import { Phrase } from "../../parts/typing.js";
import { classes, html } from "../../ui.js";

const FACES = { right: ["checkmark", "smiley", "lightbulb"], wrong: ["x", "dizzy", "skull"] };
const NAMES = {
  checkmark: "Checkmark",
  smiley: "Smiley",
  lightbulb: "Lightbulb",
  x: "X",
  dizzy: "Dizzy face",
  skull: "Skull",
};
const CALLS = { right: "Get it right!", wrong: "Get it wrong!" };
const ASKS = { right: "Right answer", wrong: "Wrong answer" };

/** It tumbles with no outcome in mind: the page is not told the face until the host calls it. */
export function Die({ board: { phase, face, asks } }) {
  if (face) {
    return html`
      <div key="landed" class="die landed"><img src="faces/${face}" alt=${NAMES[face]} /></div>
      <p class="asks ${asks}">${CALLS[asks]}</p>
    `;
  }
  if (phase === "rolling") {
    return html`
      <div key="rolling" class="die rolling">
        <div class="cube">${Object.keys(NAMES).map((side) => html`<img src="faces/${side}" alt="" />`)}</div>
      </div>
      <p class="asks">Rolling…</p>
    `;
  }
  return html`
    <div key="resting" class="die resting"><${Icon} name="unsure" /></div>
    <p class="asks">Wait for the die</p>
  `;
}

export function MemoryAid({ face, players }) {
  return html`
    <section class="aid" aria-label="Memory aid">
      ${Object.entries(FACES).map(
        ([asks, faces]) => html`
          <p class=${asks}>
            <span>
              ${faces.map(
                (each) => html`
                  <img
                    class=${classes("face", { rolled: each === face })}
                    src="faces/${each}"
                    alt=${NAMES[each]}
                  />
                `,
              )}
            </span>
            ${ASKS[asks]}
          </p>
        `,
      )}
      <${Phrase} text="What? What!" emoji="megaphone" players=${players}>
        <small>Nonsense?</small> What? What!
      <//>
    </section>
  `;
}
