// Synthesises the sounds, because the page has none of a game's own.
import { hashOf } from "../draw/noise.js";

/** One layer of a sound: a wave, or filtered noise, that slides from one pitch to another. */
type Layer = readonly [
  wave: OscillatorType | "noise",
  fromHz: number,
  toHz: number,
  seconds: number,
  gain: number,
  riseShare?: number,
];

const SOUNDS = {
  windup: [
    ["sawtooth", 70, 190, 0.25, 0.14, 0.85],
    ["sine", 140, 390, 0.25, 0.2, 0.85],
  ],
  switching: [
    ["noise", 700, 5000, 0.14, 0.4],
    ["sine", 500, 1300, 0.1, 0.12],
  ],
  recovery: [["sine", 620, 440, 0.15, 0.08]],
  interrupted: [
    ["square", 466, 220, 0.16, 0.16],
    ["square", 659, 311, 0.16, 0.16],
    ["noise", 3500, 1500, 0.05, 0.8],
  ],
  sharp: [
    ["triangle", 1760, 1720, 0.3, 0.22],
    ["square", 2640, 2600, 0.1, 0.05],
    ["noise", 6000, 8000, 0.08, 0.4],
  ],
  heavy: [
    ["sawtooth", 120, 45, 0.45, 0.26],
    ["sine", 90, 35, 0.4, 0.6],
    ["noise", 400, 120, 0.3, 0.7],
  ],
  ethereal: [
    ["sine", 660, 700, 0.9, 0.12, 0.25],
    ["sine", 994, 1046, 0.9, 0.09, 0.35],
    ["noise", 2000, 4500, 0.8, 0.12, 0.4],
  ],
  swing: [["noise", 2200, 600, 0.13, 0.3, 0.3]],
  hit: [
    ["sine", 190, 60, 0.12, 0.45],
    ["noise", 1400, 500, 0.06, 0.5],
  ],
  death: [["triangle", 260, 50, 0.55, 0.35]],
  refusal: [["square", 130, 110, 0.08, 0.07]],
} satisfies Record<string, readonly Layer[]>;

type SoundName = keyof typeof SOUNDS;

export interface Sound {
  /** One of the page's own, or else any path, which gets a note of its own. */
  readonly name: SoundName | { readonly path: string };
  /** From 0 to 1. */
  readonly volume: number;
  readonly delaySeconds?: number;
  /** The id by which it may be stopped. */
  readonly key?: string;
}

const LAYERS_MAX = 48;
const VOLUME = 0.4;
const SILENCE = 0.001;

function layersOf(name: Sound["name"]): readonly Layer[] {
  if (typeof name === "string") return SOUNDS[name];
  const hz = 220 * 2 ** ((hashOf(name.path) % 18) / 12);
  return [
    ["triangle", hz, hz * 0.7, 0.18, 0.15],
    ["noise", hz * 5, hz * 2, 0.12, 0.25],
  ];
}

export class Speaker {
  isMuted = false;
  #audio: { context: AudioContext; hiss: AudioBuffer; out: AudioNode } | undefined;
  readonly #playing = new Map<AudioScheduledSourceNode, string | undefined>();

  /** Browsers allow sound only after a key or a click, so call it from one. */
  wake(): void {
    if (!this.#audio) {
      const context = new AudioContext();
      const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
      hiss.copyToChannel(
        hiss.getChannelData(0).map(() => Math.random() * 2 - 1),
        0,
      );
      const out = new DynamicsCompressorNode(context);
      out.connect(context.destination);
      this.#audio = { context, hiss, out };
    }
    void this.#audio.context.resume();
  }

  play({ name, volume, delaySeconds = 0, key }: Sound): void {
    if (this.isMuted || this.#audio?.context.state !== "running" || volume < 0.05) return;
    const { context, hiss, out } = this.#audio;
    const start = context.currentTime + delaySeconds;
    for (const [wave, fromHz, toHz, seconds, gain, riseShare = 0.03] of layersOf(name)) {
      if (this.#playing.size >= LAYERS_MAX) return;
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain.setValueAtTime(0, start);
      envelope.gain.linearRampToValueAtTime(gain * volume * VOLUME, start + seconds * riseShare);
      envelope.gain.exponentialRampToValueAtTime(SILENCE, start + seconds);
      const pitched =
        wave === "noise"
          ? new BiquadFilterNode(context, { type: "bandpass" })
          : new OscillatorNode(context, { type: wave });
      pitched.frequency.setValueAtTime(fromHz, start);
      pitched.frequency.exponentialRampToValueAtTime(toHz, start + seconds);
      pitched.connect(envelope).connect(out);
      const source =
        pitched instanceof OscillatorNode
          ? pitched
          : new AudioBufferSourceNode(context, { buffer: hiss });
      if (source !== pitched) source.connect(pitched);
      source.onended = () => this.#playing.delete(source);
      source.start(start);
      source.stop(start + seconds);
      this.#playing.set(source, key);
    }
  }

  stop(key: string): void {
    for (const [source, its] of this.#playing) if (its === key) source.stop();
  }
}
