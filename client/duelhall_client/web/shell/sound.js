// Synthesising a cue's tones. Nothing sounds until the player asks for it.
/** @import { Tone } from "../protocol" */

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let context;

// Safari starts audio only during a gesture, also after a phone call or a sleep has interrupted it.
for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => settings.sound && (context ??= new AudioContext()).resume(), { passive: true });
}

/** @param {AudioContext} audio @param {Tone} tone @param {number} start @param {number} end */
function voice(audio, tone, start, end) {
  if (tone.wave === "noise") {
    const buffer = new AudioBuffer({ length: Math.ceil((end - start) * audio.sampleRate), sampleRate: audio.sampleRate });
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() - 0.5), 0);
    return new AudioBufferSourceNode(audio, { buffer });
  }
  const oscillator = new OscillatorNode(audio, { type: tone.wave === "saw" ? "sawtooth" : (tone.wave ?? "sine") });
  oscillator.frequency.setValueAtTime(tone.hz, start).linearRampToValueAtTime(tone.to_hz ?? tone.hz, end);
  return oscillator;
}

/** @param {Tone[]} tones */
export function playTones(tones) {
  // One that is not running would hold the sound back, and play it late.
  if (!settings.sound || context?.state !== "running") return;
  let start = context.currentTime;
  for (const tone of tones) {
    const end = start + tone.ms / 1000;
    if (tone.hz && tone.ms) {
      const [source, gain] = [voice(context, tone, start, end), new GainNode(context, { gain: 0 })];
      const loudness = tone.wave === "square" || tone.wave === "saw" ? 0.07 : 0.2;
      gain.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.005).linearRampToValueAtTime(0, end);
      source.connect(gain).connect(context.destination);
      source.start(start);
      source.stop(end);
    }
    start = end;
  }
}

/** @param {number[]} pitches @returns {Tone[]} */
export const tune = (...pitches) => pitches.map((hz, index) => ({ hz, ms: index === pitches.length - 1 ? 350 : 130 }));
