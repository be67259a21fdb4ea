// This device's microphone and loudspeaker, which share one audio clock.
import { now, send, stream } from "../connection.js";

// The game takes out the host's echo itself, and compares the phones' levels, so it wants the sound as it is.
const RAW = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const STALE_SECONDS = 2; // A page that has been held up skips to the present.
const HUSH_SECONDS = 0.01;

export class Device {
  #context = new AudioContext({ latencyHint: "interactive" });
  #output = new GainNode(this.#context);
  #track = null;
  #playing = new Set();
  #orders = Promise.resolve();

  /** Best called from a tap. `changed` is called whenever `live` may have changed. */
  async open(changed) {
    const context = this.#context;
    if (navigator.audioSession) navigator.audioSession.type = "play-and-record"; // Past iOS's silent switch.
    this.resume();
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    [this.#track] = microphone.getAudioTracks();
    if (context.state === "closed") return this.#track.stop();
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    const mono = { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] };
    const capture = new AudioWorkletNode(context, "capture", { numberOfInputs: 2, ...mono });
    capture.port.onmessage = ({ data: [made, ...piece] }) => {
      if (this.live && context.currentTime - made < STALE_SECONDS) sendPiece(...piece);
    };
    context.createMediaStreamSource(microphone).connect(capture, 0, 0);
    this.#output.connect(capture, 0, 1);
    for (const node of [this.#output, capture]) node.connect(context.destination);
    context.onstatechange = this.#track.onended = this.#track.onmute = this.#track.onunmute = changed;
    this.resume();
  }

  get live() {
    return this.#context.state === "running" && this.#track?.readyState === "live" && !this.#track.muted;
  }

  get ended() {
    return this.#track?.readyState === "ended";
  }

  resume() {
    this.#context.resume().catch(() => {});
  }

  close() {
    this.#context.onstatechange = null;
    this.#track?.stop();
    this.#context.close();
  }

  /** In turn, although decoding takes a moment. The game gives up on a clip that never reports. */
  obey(order) {
    const act = () => (order.order === "play" ? this.#play(order) : this.#hush());
    this.#orders = this.#orders.then(act).catch(() => {});
  }

  async #play({ clip, wave }) {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, {
      buffer: await context.decodeAudioData(decode(wave)),
    });
    const fader = new GainNode(context);
    source.connect(fader).connect(this.#output);
    source.start();
    if (clip === null) return;
    const playing = { source, fader };
    this.#playing.add(playing);
    send({ type: "played", clip, ended: false });
    const heardOut = () => this.#playing.delete(playing) && send({ type: "played", clip, ended: true });
    source.onended = () => setTimeout(heardOut, 1000 * (context.outputLatency ?? 0));
  }

  #hush() {
    const time = this.#context.currentTime;
    for (const { source, fader } of this.#playing) {
      fader.gain.setTargetAtTime(0, time, HUSH_SECONDS / 3);
      source.stop(time + 2 * HUSH_SECONDS);
    }
    this.#playing.clear();
  }
}

function sendPiece(index, heard, played) {
  const echo = played.some(Boolean) ? encode(played) : "";
  stream({ type: "sound", index, time: now(), heard: encode(heard), played: echo });
}

const encode = (samples) => btoa(String.fromCharCode(...new Uint8Array(samples.buffer)));

function decode(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes.buffer;
}
