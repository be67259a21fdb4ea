// Nobody touches a screen in a spoken game, so it would dim and lock. Only a secure page may prevent that.
import { useEffect, useState } from "./ui.js";

/** Returns whether a tap is needed. WebKit grants the lock only just after one, so every tap asks again. */
export function useScreenKeptOn(wanted) {
  const [needsTap, setNeedsTap] = useState(false);
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    const ending = new AbortController();
    let lock = null;
    let tapped = false;
    const request = async (event) => {
      tapped ||= event?.type === "click";
      if (document.hidden || lock?.released === false) return;
      const granted = await navigator.wakeLock.request("screen").catch(() => null);
      if (ending.signal.aborted || lock?.released === false) return granted?.release();
      lock = granted;
      setNeedsTap(!granted && !tapped); // A refusal after a tap has another cause, such as a low battery.
    };
    request();
    for (const kind of ["click", "visibilitychange"])
      document.addEventListener(kind, request, { signal: ending.signal });
    return () => {
      ending.abort();
      lock?.release();
    };
  }, [wanted]);
  return wanted && needsTap;
}
