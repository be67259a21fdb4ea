// State that outlives a reload. It stays in this tab, so no other page can read it.
import { useLayoutEffect, useState } from "./ui.js";

/** `use` is a hook that gives the value and redraws when it changes. `set` merges changes into it. */
export function keep(key, initial) {
  let value = { ...initial, ...JSON.parse(sessionStorage.getItem(key)) };
  let redraw = () => {};
  const set = (changes) => {
    value = { ...value, ...changes };
    redraw(value);
    sessionStorage.setItem(key, JSON.stringify(value));
  };
  const use = () => {
    const [, update] = useState();
    useLayoutEffect(() => void (redraw = update), []);
    return value;
  };
  return { get: () => value, set, reset: () => set(initial), use };
}
