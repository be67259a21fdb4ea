// On the audio thread: cuts what is heard (input 0) and what is played (input 1) into pieces at 16 kHz.
// Taking both here pairs them sample for sample, which echo removal needs.
const RATE = 16_000;
const PIECE = 512; // As in messages.py.
const REACH = Math.ceil(0.001 * sampleRate); // How far the filter looks each way.
const BANDWIDTH = 0.94 * Math.min(RATE / sampleRate, 1);
const RING = 4096;

const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const PHASES = RATE / gcd(sampleRate, RATE);
const STEP = sampleRate / gcd(sampleRate, RATE); // Between two outputs, in phases.

/** A windowed sinc for each place at which an output can fall between two inputs. */
const FILTERS = Array.from({ length: PHASES }, (_, phase) => {
  const weights = Float32Array.from({ length: 2 * REACH }, (_, tap) => {
    const distance = tap + 1 - REACH - phase / PHASES;
    const angle = Math.PI * distance * BANDWIDTH;
    return (angle ? Math.sin(angle) / angle : 1) * Math.cos((Math.PI / 2) * (distance / REACH)) ** 2;
  });
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
});

class Capture extends AudioWorkletProcessor {
  rings = [new Float32Array(RING), new Float32Array(RING)];
  pieces = [new Int16Array(PIECE), new Int16Array(PIECE)];
  taken = 0;
  made = 0;

  process(inputs, [[silence]]) {
    this.rings.forEach((ring, input) => {
      const samples = inputs[input][0] ?? silence;
      for (let at = 0; at < silence.length; at++) ring[(this.taken + at) % RING] = samples[at];
    });
    this.taken += silence.length;
    while (Math.floor((this.made * STEP) / PHASES) < this.taken) this.makeSample();
    return true;
  }

  makeSample() {
    const first = (Math.floor((this.made * STEP) / PHASES) + 1 - 2 * REACH + RING) % RING;
    const filter = FILTERS[(this.made * STEP) % PHASES];
    for (let input = 0; input < 2; input++) {
      const ring = this.rings[input];
      let sum = 0;
      for (let tap = 0; tap < filter.length; tap++) sum += filter[tap] * ring[(first + tap) & (RING - 1)];
      this.pieces[input][this.made % PIECE] = Math.round(32767 * Math.max(-1, Math.min(1, sum)));
    }
    if (++this.made % PIECE === 0) this.port.postMessage([currentTime, this.made - PIECE, ...this.pieces]);
  }
}

registerProcessor("capture", Capture);
