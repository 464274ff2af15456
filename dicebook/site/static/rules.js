// The three puzzles, by their literal rules. A game is a generator: it yields each position that
// waits for the player, and returns the last, which has the `result`. A person and a batch of
// games both play through the same generator.

const roll = (sides) => 1 + Math.floor(Math.random() * sides);
const dollars = (amount) => `${amount} dollar${amount === 1 ? "" : "s"}`;
const spent = (face) => ({ face, look: "spent" });
const paying = (face) => ({ face, look: "kept", rolled: true, note: "pays" });

function* rejectOnes() {
  const ones = [];
  let face;
  while ((face = roll(6)) === 1) {
    const dice = [...ones, { face, rolled: true }];
    yield { dice, say: "A one does not count.", next: "Roll again" };
    ones.push(spent(face));
  }
  return { dice: [...ones, paying(face)], say: `You are paid ${dollars(face)}.`, result: face };
}

function* uniqueDice() {
  let dice = Array(4).fill({ unique: false });
  while (true) {
    const faces = dice.map((die) => (die.unique ? die.face : roll(4)));
    dice = faces.map((face, i) => {
      const unique = faces.indexOf(face) === faces.lastIndexOf(face);
      const [look, note] = unique ? ["plain", "unique"] : ["spent", "duplicate"];
      return { face, unique, look, note, rolled: !dice[i].unique };
    });
    const say = faces.join(", ");
    const loose = dice.filter((die) => !die.unique).length;
    if (loose === 0) return { dice, say: `${say}: all unique. You win!`, result: 1 };
    if (loose === 4) return { dice, say: `${say}: none unique. You lose.`, result: 0 };
    const group = loose === 2 ? "pair" : "triple";
    yield { dice, say: `${say}: a ${group}.`, next: `Reroll the ${group}` };
  }
}

function* keepOrRoll() {
  const first = roll(6);
  const dice = [{ face: first, rolled: true }];
  const keep = yield { dice, say: `You rolled a ${first}. Keep it?`, offer: first };
  const face = keep ? first : roll(6);
  return {
    dice: keep ? [{ ...paying(face), rolled: false }] : [spent(first), paying(face)],
    say: `You are paid ${dollars(face)}.`,
    result: face,
  };
}

/** The result of one whole game, in which any offer of at least `lowest` is kept. */
function playOut(rules, lowest) {
  const game = rules();
  let turn = game.next();
  while (!turn.done) turn = game.next(turn.value.offer >= lowest);
  return turn.value.result;
}
