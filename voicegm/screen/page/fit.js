// Nobody scrolls a TV, or a phone in mid-race. So what is marked `fits` shrinks until the stage shows whole.
import { useLayoutEffect } from "./ui.js";

const SIZES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.65, 0.6];

export function useFit(stage) {
  const fit = () => {
    const main = stage.current;
    if (!main.querySelector(".fits")) return;
    SIZES.some((size) => {
      main.style.setProperty("--fit", size);
      return main.scrollHeight <= main.clientHeight;
    });
  };
  useLayoutEffect(fit);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(() => requestAnimationFrame(fit));
    resizing.observe(stage.current);
    document.fonts.addEventListener("loadingdone", fit);
    stage.current.addEventListener("load", fit, { capture: true });
  }, []);
}
