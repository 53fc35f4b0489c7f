/** One step of Snake, for a score that needs some replay. */
export const SHORT_REPLAY = {
  format: "ttycade-replay",
  formatVersion: 1,
  rules: "snake",
  version: 1,
  setup: { board: "B1x4|W1S1E1W1", grows: true },
  seed: 1,
  duration: 100,
  moves: [],
};
