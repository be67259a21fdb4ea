// Opens and closes the sound device, and gets it back after a call or a lock.
import { Device } from "./device.js";

const FAULTS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

export class Microphone {
  #wanted = false;
  #device = null;
  #state = "off";
  #changed;

  /** `changed` gets off, opening, on, lost (to a call or a lock, or waiting for a tap), refused, missing or busy. */
  constructor(changed) {
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => this.#wake());
    document.addEventListener("click", () => this.#wake());
  }

  set(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (wanted) this.#wake();
    else this.#close("off");
  }

  obey(order) {
    this.#device?.obey(order);
  }

  /** A page that is out of sight never opens the microphone. */
  #wake() {
    if (!this.#wanted || document.hidden) return;
    if (this.#state === "off" || this.#device?.ended) this.#open();
    else if (this.#state === "lost") this.#device.resume();
  }

  async #open() {
    this.#device?.close();
    const device = (this.#device = new Device());
    const follow = () => {
      if (device !== this.#device) return;
      if (device.ended && !document.hidden && this.#state === "on") this.#open();
      else this.#become(device.live ? "on" : "lost");
    };
    this.#become("opening");
    try {
      await device.open(follow);
      follow();
    } catch (error) {
      if (device === this.#device) this.#close(FAULTS[error.name] ?? "busy");
    }
  }

  #close(state) {
    this.#device?.close();
    this.#device = null;
    this.#become(state);
  }

  #become(state) {
    this.#state = state;
    this.#changed(state);
  }
}
