// The night's sentences as a page of their own, to save or print.
import { Button } from "../../parts/button.js";
import { html, listed, render } from "../../ui.js";

const STYLES = "boards/wherewolf/story.css";

export function KeepStory({ players, sentences }) {
  const page = () => {
    const date = new Date().toLocaleDateString(undefined, { dateStyle: "long" });
    const story = Object.assign(document.createElement("article"), { className: "story" });
    const content = html`
      <h1>Who? What? Wherewolf!</h1>
      <p>The sentences that ${listed(players)} fed the wolf on ${date}</p>
      <ol>
        ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
      </ol>
    `;
    render(content, story);
    return story;
  };
  return html`
    <${Button} icon="save" onClick=${() => save(page())}>Save the story<//>
    <${Button} icon="print" onClick=${() => printOut(page())}>Print it<//>
  `;
}

async function save(story) {
  const styles = await (await fetch(STYLES)).text();
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Our Wherewolf night</title>`;
  const file = `<!doctype html><html lang="en">${head}<style>${styles}</style>${story.outerHTML}</html>`;
  const href = URL.createObjectURL(new Blob([file], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "Our Wherewolf night.html" }).click();
}

function printOut(story) {
  document.querySelector(".story")?.remove();
  document.body.append(story);
  print();
}
