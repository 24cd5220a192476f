// Each method's first substitutes for a word in its sentences.
const levelOf = (level) => level && small(` [${level}]`);

function candidate([word, weight, level]) {
  return element("span", { className: weight ? "candidate gold" : "candidate" }, wordLink(word, "en"), levelOf(level), weight && small(` ✓\u00a0${weight}`));
}

function example({ word, level, parts, ranked }, isLinked) {
  const target = (text) => (isLinked ? element("a", { href: addressOf(word, { part: "substitution" }) }, text) : text);
  const sentence = parts.map(([text, role]) =>
    role === "target" ? [element("b", {}, target(text)), levelOf(level)] : role ? element("u", {}, text) : text);
  const lists = ranked.map((top, place) => [data.methods[place], top.length ? joined(top.map(candidate), " ") : small("none")]);
  return element("div", { className: "example" }, element("p", { className: "quotation" }, sentence), rows(...lists));
}

// Only of what these examples show.
function key(examples) {
  const candidates = examples.flatMap(({ ranked }) => ranked.flat());
  return note(joined(present([
    "Each method’s first choice stands first.",
    candidates.some(([, weight]) => weight) && `✓ marks a substitute that ${data.judges} gave, with its weight: the higher, the better it fits.`,
    (candidates.some(([, , level]) => level) || examples.some(({ level }) => level)) && "In brackets is a word’s level for learners (CEFR), from A1, the easiest, to C2.",
    examples.some(({ parts }) => parts.some(([, role]) => role === "dependency")) && "Underlined words of a sentence are grammatically tied to the marked one.",
  ]), " "));
}

const demonstration = () => data.isDemonstration && element("p", { className: "banner" },
  element("b", {}, "A demonstration."), " These sentences are made up, and are not from your corpus.");
const draw = (examples) => [demonstration(), examples.map((use) => example(use, false)), key(examples)];
entryParts.push({ branch: "substitution", name: "substitution", title: "Substitutes", order: 5, draw });

if (data.samples.length) {
  const all = joined(data.words.map((word) => wordLink(word, "en", { part: "substitution" })));
  byId("substitution-samples").append(
    element("div", { className: "examples" }, data.samples.map((use) => example(use, true))),
    key(data.samples),
    element("details", {}, element("summary", {}, `The ${counted(data.words.length, "word")} with such sentences`), element("p", { className: "offer" }, all)),
  );
}
