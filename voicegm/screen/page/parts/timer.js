// The game's clock. It is sent only when it starts, stops or changes, so the page counts down by itself.
import { classes, count, html, useEffect, useState } from "../ui.js";

const REDRAW_MS = 100;
const LOW_SHARE = 0.3;

export function Timer({ clock }) {
  const [, redraw] = useState();
  const passed = clock.running ? (performance.now() - clock.arrived) / 1000 : 0;
  const left = Math.max(0, clock.seconds_left - passed);
  const ticking = clock.running && left > 0;
  useEffect(() => {
    if (!ticking) return;
    const interval = setInterval(() => redraw({}), REDRAW_MS);
    return () => clearInterval(interval);
  }, [ticking]);
  const share = Math.min(1, left / (clock.seconds || 1));
  const seconds = Math.ceil(left);
  return html`
    <div
      class=${classes("timer", { low: share <= LOW_SHARE })}
      role="timer"
      aria-label="${count(seconds, "second")} left${clock.running ? "" : ", clock stopped"}"
    >
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle class="track" cx="20" cy="20" r="15.5" />
        <circle class="left" cx="20" cy="20" r="15.5" pathLength="1" stroke-dasharray="${share} 1" />
      </svg>
      <b aria-hidden="true">${seconds}</b>
    </div>
  `;
}
