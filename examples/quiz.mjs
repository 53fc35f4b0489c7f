// A quiz for a whole room: a game for ttycade with typed answers, to which people can come late.
//   arcade --plugin quiz.mjs serve

// Each line is a question and then every answer that counts. Capitals, accents, spaces and a leading "the" do not matter.
// Put in your own, and change `title` below.
const QUESTIONS = [
  ["Which planet is nearest to the sun?", "Mercury"],
  ["What is the capital of Argentina?", "Buenos Aires"],
  ["How many bits are in a byte?", "8", "eight"],
  ["Which gas do plants take from the air to make their food?", "Carbon dioxide", "CO2"],
  ["What is 1011 in binary, written in decimal?", "11", "eleven"],
  ["Which is the largest ocean?", "The Pacific", "Pacific Ocean"],
  ["Who wrote Frankenstein?", "Mary Shelley", "Shelley"],
  ["What is the square root of 144?", "12", "twelve"],
  ["Which element has the symbol Fe?", "Iron"],
  ["Which country has the city of Marrakesh?", "Morocco"],
];

/** Seconds before the first question, and for looking at an answer. */
const PAUSE = 5;

/** @typedef {{ score: number, gain: number, answer?: string }} Player */
/**
 * @typedef {object} State
 * @property {string[][]} questions Those still to come, with the present one first.
 * @property {number} number
 * @property {"ready" | "asking" | "showing" | "over"} phase
 * @property {number} left Seconds of this phase.
 * @property {number} seconds For each question.
 * @property {(Player | null)[]} players
 */

/** @type {(text: string) => string} */
const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/^the |[.!?]+$|[\s'’\p{M}]/gu, "");

/** @type {(state: State) => Player[]} */
const presentIn = ({ players }) => players.filter((player) => player !== null);

/** @type {(canvas: import("ttycade/game").Canvas, state: State, scene: import("ttycade/game").Scene<string>) => void} */
function drawLeaders(canvas, { players }, { seat: own, names }) {
  const all = players.flatMap((player, seat) => (player ? { ...player, seat } : [])).sort((a, b) => b.score - a.score);
  // Whoever is further down takes the last row.
  const top = all.filter(({ seat }, index) => index < canvas.height || seat === own);
  for (const [y, { seat, score }] of (top.length > canvas.height ? top.toSpliced(-2, 1) : top).entries()) {
    const rank = 1 + all.filter((other) => other.score > score).length;
    const bar = "█".repeat((Math.max(0, canvas.width - 24) * score) / Math.max(1, all[0].score));
    canvas.text(0, y, `${seat === own ? "▸" : " "}${String(rank).padStart(2)} ${names[seat]}`, { bold: seat === own });
    canvas
      .part(17, y)
      .text(0, 0, `${String(score).padStart(6)} ${bar}`.padEnd(40), { color: rank > 1 ? "cyan" : "yellow" });
  }
}

/** @type {import("ttycade/game").GeneralGame<State, string, unknown, { seconds: number }>} */
export default {
  kind: "general",
  id: "quiz",
  title: "Quiz",
  version: 1,
  tagline: "Type the answer. The quicker, the more points.",
  color: "yellow",
  seats: [1, 60],
  options: { seconds: { label: "Seconds", values: [10, 20, 30, 60], default: 20 } },
  help: ["You have one try at each question. A right answer gets 50 points, and up to 50 more for speed."],
  hints: { Enter: "answer" },

  start: (random, { seats, options: { seconds } }) => {
    const players = Array(seats).fill(null);
    return { questions: random.shuffle(QUESTIONS), number: 1, phase: "ready", left: PAUSE, seconds, players };
  },
  join({ players }, seat) {
    players[seat] = { score: 0, gain: 0 };
  },
  leave({ players }, seat) {
    players[seat] = null;
  },

  ask: ({ phase, players }, seat) => (phase === "asking" && !players[seat]?.answer ? "Answer" : undefined),

  move({ phase, players, questions, left, seconds }, answer, _random, seat) {
    const player = players[seat];
    if (phase !== "asking") return "Too late";
    if (!player || player.answer) return "You have answered already";
    const right = questions[0].slice(1).some((one) => plain(one) === plain(answer));
    Object.assign(player, { answer, gain: right ? 50 + Math.round((50 * left) / seconds) : 0 });
  },

  interval: () => 1000,

  tick(state) {
    const players = presentIn(state);
    if (--state.left > 0 && (state.phase !== "asking" || players.some(({ answer }) => !answer))) return;
    if (state.phase === "asking") {
      for (const player of players) player.score += player.gain;
      Object.assign(state, { phase: "showing", left: PAUSE });
    } else if (state.phase === "showing" && state.questions.length === 1) state.phase = "over";
    else {
      if (state.phase === "showing")
        Object.assign(state, { questions: state.questions.slice(1), number: state.number + 1 });
      for (const player of players) Object.assign(player, { answer: undefined, gain: 0 });
      Object.assign(state, { phase: "asking", left: state.seconds });
    }
  },

  result: ({ phase }) => (phase === "over" ? {} : undefined),
  score: ({ players }, seat) => players[seat]?.score ?? 0,

  // Nobody sees a later question or another's words, nor the answer or their points until all have had their try.
  view: (state, own) => ({
    ...state,
    questions: [state.questions[0].slice(0, { ready: 0, asking: 1, showing: 2, over: 2 }[state.phase])],
    players: state.players.map((player, seat) => {
      const answer = seat === own ? player?.answer : player?.answer && "?";
      return player && { ...player, answer, gain: state.phase === "asking" ? 0 : player.gain };
    }),
  }),

  draw(canvas, state, scene) {
    const { phase, left, seconds, players } = state;
    const [question, answer] = state.questions[0];
    // The big screen enlarges a picture to fit, so a small one reads from the back of the room.
    const page = scene.seat === undefined ? canvas.centred(44, 15) : canvas.centred(72, 34);
    const own = players[scene.seat ?? -1];
    const all = presentIn(state);
    page.status("QUIZ", "yellow", { Question: `${state.number}/${QUESTIONS.length}`, Score: own?.score });
    const card = page.part(0, 1, page.width, page.height < 18 ? 5 : 7).box("", "yellow");
    const text = phase === "ready" ? "Get ready!" : question;
    if (text.length <= card.width) card.centre((card.height - 1) / 2, text, { bold: true });
    else card.centred(card.width - 2, 3).paragraph(0, text, { bold: true });
    const below = page.part(0, card.height + 3);
    if (phase === "showing" || phase === "over") {
      const verdict = own?.gain ? `Right! +${own.gain}` : own?.answer ? `Not "${own.answer}"` : "No answer from you";
      below.centre(0, answer, { color: "green", bold: true });
      const tally = `${all.filter(({ gain }) => gain > 0).length} of ${all.length} knew`;
      below.centre(1, own ? `${verdict} · ${tally}` : tally, { color: own?.gain ? "green" : "orange" });
      return drawLeaders(below.part(0, 3), state, scene);
    }
    const color = left > 5 ? "cyan" : "red";
    const size = below.height < 9 ? "small" : below.height < 15 ? "large" : "huge";
    const { width, height } = below.measureBigText(left, size);
    below.text(0, 0, "━".repeat((below.width * left) / (phase === "ready" ? PAUSE : seconds)), { color });
    below.bigText((below.width - width) / 2, 2, left, size, { color });
    const count = phase === "ready" ? "" : `${all.filter((player) => player.answer).length} of `;
    below.centre(height + 3, `${count}${all.length} ${count ? "answered" : "here"}`, { color: "muted" });
    if (own?.answer) below.centre(height + 4, `You said "${own.answer}"`);
  },
};
