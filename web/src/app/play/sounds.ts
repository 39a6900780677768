// The sounds of a game. They are made here, so there are no files to load.

import { store } from "../store";

/** Each tone is a pitch in hertz and a length in seconds. */
const SOUNDS = {
  move: [[320, 0.07]],
  capture: [
    [420, 0.04],
    [240, 0.09],
  ],
  check: [
    [320, 0.05],
    [660, 0.12],
  ],
  end: [
    [523, 0.14],
    [659, 0.14],
    [784, 0.3],
  ],
} as const;

let audio: AudioContext | undefined;

export function sound(name: keyof typeof SOUNDS): void {
  // A browser allows no sound until the page has been touched.
  if (store.setting("isSilent") || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  let start = audio.currentTime;
  for (const [frequency, seconds] of SOUNDS[name]) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop((start += seconds));
  }
}
