// dicekit/checking/text.py, for the answer boxes. Its rewrites and replies come from Python, in
// CHECKING, and tests/site_tests/test_answer_boxes.py holds the two to each other.

/** Its message is the name of a reply. */
class Unreadable extends Error {}

const matches = (pattern, text) => new RegExp(`^(?:${pattern})$`).test(text);

function rewritten(text, stage) {
  const apply = (now, [pattern, to]) => now.replace(new RegExp(pattern, "gi"), to.replace(/\\(?=\d)/g, "$"));
  return CHECKING.spelling[stage].reduce(apply, text);
}

/** A Fraction if the arithmetic is exact, and otherwise a float. A product with no sign is "@". */
function workedOut(text) {
  const tokens = text.match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|[a-z]+|\S/g) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const float = (x) => x.float?.() ?? x;
  const exactly = (...xs) => xs.every((x) => x instanceof Fraction && x.bits() <= CHECKING.maxBits);
  const combine = (a, name, b, floats) => (exactly(a, b) ? a[name](b) : floats(float(a), float(b)));
  let isAmbiguous = false;

  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) {
      value = combine(value, sign === "+" ? "plus" : "minus", product(), (a, b) => (sign === "+" ? a + b : a - b));
    }
    return value;
  }
  function product() {
    let value = power();
    for (let sign, last; (sign = take("*", "@", "/")); last = sign) {
      isAmbiguous ||= sign === "@" && last === "/";
      value = combine(value, sign === "/" ? "over" : "times", power(), (a, b) => (sign === "/" ? a / b : a * b));
    }
    return value;
  }
  function power() {
    if (take("+")) return power();
    if (take("-")) return combine(new Fraction(0), "minus", power(), (a, b) => a - b);
    const base = atom();
    if (!take("^")) return base;
    const n = power();
    const small = exactly(base, n) && n.isWhole() && base.bits() * Math.abs(n.float()) <= CHECKING.maxBits;
    if (small) return base.power(n.float());
    if (!Number.isFinite(float(base) ** float(n))) throw new RangeError(text);
    return float(base) ** float(n);
  }
  function atom() {
    const token = tokens.shift();
    const apply = new Map([["sqrt", Math.sqrt], ["log", Math.log], ["ln", Math.log], ["exp", Math.exp]]).get(token);
    if (token === "pi" || token === "e") return token === "e" ? Math.E : Math.PI;
    if (apply ? !take("(") : token !== "(") return Fraction.of(token.match(/^\.?\d.*/)[0]);
    const inside = sum();
    if (!take(")")) throw new SyntaxError(text);
    return apply ? apply(float(inside)) : inside;
  }
  const value = sum();
  if (tokens.length) throw new SyntaxError(text);
  if (isAmbiguous) throw new Unreadable("brackets");
  return value;
}

function readOne(typed) {
  if (/(?<![a-z])(?<!per )cents?\b|¢/i.test(typed)) throw new Unreadable("cents");
  const written = rewritten(typed, "number");
  const text = rewritten(written, "thousands").toLowerCase();
  if (!matches(CHECKING.decimal, text)) {
    const value = workedOut(rewritten(text, "arithmetic"));
    if (!(value instanceof Fraction)) return { number: Fraction.of(value), form: "float" };
    return { number: value, form: text.includes(".") ? "float" : /\d,\d/.test(written) ? "grouped" : "exact" };
  }
  const digits = text.replace(/e.*|\D/g, "").replace(/^0+(?=\d)/, "").length;
  const form = /\.\d|e/.test(text) ? "decimal" : matches(CHECKING.grouped, written) ? "grouped" : "exact";
  return { number: Fraction.of(text), form, digits };
}

function readNumber(text) {
  const values = rewritten(text, "twice").split(/[=≈~]/).map(readOne);
  const best = values.find(asWritten) ?? values[0];
  const slack = (value) => (asWritten(value) ? new Fraction(0) : value.number.unit(Math.max(2, value.digits ?? 3)));
  const agrees = (other) => [best, other].some((v) => gapTo(other, best).atMost(slack(v)));
  if (!values.every(agrees)) throw new Unreadable("several");
  return best;
}

function readSeveral(typed) {
  let text = rewritten(typed, "several");
  if (text.includes(", ")) text = rewritten(text, "thousands");
  const items = text.split(text.includes(",") ? "," : " ").map((item) => item.trim());
  const values = items.filter(Boolean).flatMap((item) => {
    const [, first, last] = item.match(/^(\d{1,9})\.\.(\d{1,9})$/)?.map(Number) ?? [];
    if (last === undefined) return [readOne(item)];
    const length = Math.min(Math.abs(last - first) + 1, CHECKING.maxValues);
    return Array.from({ length }, (_, i) => readOne(String(first + i * Math.sign(last - first))));
  });
  return values.slice(0, CHECKING.maxValues);
}

/** The values of an answer, each with its `number` and the `form` that it was written in. */
function readAnswer(typed, kind) {
  if (/^[ .…\n\t]*$/.test(typed)) throw new Unreadable("blank");
  try {
    if (typed.length > CHECKING.maxText) throw new RangeError("too long");
    const text = rewritten(rewritten(typed, "raised").normalize("NFKC"), "any");
    if (kind === "number") return [readNumber(text)];
    if (kind === "choice") {
      const [letter] = rewritten(text, "choice").toLowerCase().match(/^[a-z]$/);
      return [readOne(String(letter.charCodeAt(0) - "a".charCodeAt(0)))];
    }
    const values = readSeveral(text);
    if (kind === "list") return values;
    values.sort((a, b) => a.number.compare(b.number));
    return values.filter((value, i) => !values[i + 1] || value.number.compare(values[i + 1].number));
  } catch (problem) {
    throw problem instanceof Unreadable && kind === "number" ? problem : new Unreadable(kind);
  }
}
