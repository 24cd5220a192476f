// A word's neighbours and examples: in its entry, and as samples on the first page.
const RELATIONS = {
  synonym: "synonyms",
  variant: "other forms",
  abbreviation: "short or long",
  broader: "broader",
  narrower: "narrower",
  sibling: "of the same kind",
  opposite: "opposites",
  derived: "of the same stem",
  related: "otherwise related",
  rejected: "rejected",
};
const choices = { isComparing: false, hidesForms: false }; // they hold from word to word
const isTyped = (part, place) => part.lists[place].length > 2;

// Decisions overrule the run. An accepted word is shown even if the run lacks it.
function decided(word, listed) {
  if (!review) return listed;
  const unlisted = decisions.others(word)
    .filter((text) => decisions.get(word, text) !== "rejected" && !listed.some((x) => x.text === text))
    .map((text) => ({ text, number: data.words.indexOf(text) }));
  return [...listed, ...unlisted].map((row) => {
    const verdict = decisions.get(word, row.text);
    const value = review.same.includes(verdict) ? 100 : 0;
    return verdict ? { ...row, relation: verdict, value, reviewed: true } : row;
  });
}

function neighboursOf(part, word, place) {
  const [numbers, values, codes] = part.lists[place];
  const listed = numbers.map((number, rank) =>
    ({ number, text: data.words[number], value: values[rank], relation: codes && data.review.relations[codes[rank]] }));
  return (codes ? decided(word, listed) : listed).filter(({ number }) => !(choices.hidesForms && part.variants.includes(number)));
}

function neighbour(part, { number, text, value, relation, reviewed }, tag = "span") {
  if (relation === "rejected") return element(tag, { className: "neighbour rejected" }, wordLink(text, data.language), tag === "li" && small(relation));
  const isGold = part.gold.includes(number);
  const marks = [
    isGold && "✓",
    part.variants.includes(number) && relation !== "variant" && "own form",
    part.antonyms.includes(number) && relation !== "opposite" && "opposite",
    reviewed && "reviewed",
  ];
  return element(tag, { className: isGold ? "neighbour gold" : "neighbour" },
    wordLink(text, data.language), " ",
    present(marks).length > 0 && [small(present(marks).join(" ")), " "],
    element("small", { className: "value" }, relation ? `${value}%` : (value / 100).toFixed(2)));
}

function firstMethod(part, word) {
  const found = neighboursOf(part, word, 0);
  const list = (chosen) => joined(chosen.map((row) => neighbour(part, row)), " ");
  const groups = isTyped(part, 0)
    ? Object.entries(RELATIONS).map(([name, title]) => [title, list(found.filter(({ relation }) => relation === name))])
    : [["nearest first", list(found)]];
  const missed = part.gold.filter((number) => !found.some((row) => row.number === number));
  const figure = isTyped(part, 0) ? "A per cent is the chance that the two mean the same." : "The higher the figure, the nearer the word.";
  const lookUp = isTyped(part, 0) && data.review.looksUp && " and WordNet";
  const hasGold = found.some(({ number }) => part.gold.includes(number));
  return [
    element("div", { id: "neighbours" }, rows(...groups) || note("No neighbours.")),
    found.length > 0 && note(`By the method “${data.methods[0]}”`, lookUp, `. ${figure}`, hasGold && ` ✓ marks a synonym in ${data.gold}.`),
    missed.length > 0 && note(`${data.gold} also has: `, joined(missed.map((number) => wordLink(data.words[number], data.language))), "."),
    data.review?.notice && isTyped(part, 0) && note(data.review.notice),
  ];
}

function allMethods(part, word) {
  const column = (method, place) => {
    const found = neighboursOf(part, word, place).slice(0, 10);
    const list = found.length ? element("ol", {}, found.map((row) => neighbour(part, row, "li"))) : note("No neighbours.");
    return element("div", { className: "column" }, element("h3", {}, method), list);
  };
  const details = element("details", { open: choices.isComparing },
    element("summary", {}, `Compare the ${data.methods.length} methods`),
    note("Each method’s nearest words, with scores on its own scale. ",
      data.review?.looksUp && "What WordNet knows of a pair changes its per cent, but not its place. ",
      element("a", { href: "#thesaurus-run" }, "What the methods do")),
    element("div", { className: "columns" }, data.methods.map(column)));
  details.addEventListener("toggle", () => (choices.isComparing = details.open));
  return data.methods.length > 1 && details;
}

function related(part, word) {
  const drawn = following(element("div", {}), (node) => node.replaceChildren(...present([firstMethod(part, word), allMethods(part, word)])));
  const box = element("input", { type: "checkbox", checked: choices.hidesForms });
  box.addEventListener("change", () => {
    choices.hidesForms = box.checked;
    drawn.redraw();
  });
  const typed = part.lists.find((_, place) => isTyped(part, place));
  const row = (number, rank) => ({ word, other: data.words[number], value: typed[1][rank] / 100, kind: data.review.relations[typed[2][rank]] });
  const hasForms = part.lists.some(([numbers]) => numbers.some((number) => part.variants.includes(number)));
  return [
    drawn,
    review && typed && pairsToReview(word, typed[0].map(row), "Chance of the same"),
    hasForms && element("label", { className: "choice" }, box, " Hide its own forms"),
  ];
}

const examplesOf = (part) => part.examples.map((example) => quotation(example, data.language));
entryParts.push(
  { branch: "thesaurus", name: "thesaurus", title: "Related words", order: 2, draw: related },
  { branch: "thesaurus", name: "examples", title: "Examples", order: 3, draw: examplesOf },
);

async function sample(word) {
  const [part] = (await dictionary.entry(word)).parts.thesaurus;
  const nearest = neighboursOf(part, word, 0).filter(({ reviewed, value }) => !reviewed || value).slice(0, 3);
  const gloss = element("span", { className: "gloss", lang: data.language }, nearest.map(({ text }) => text).join(", "));
  return element("li", {}, wordLink(word, data.language, { part: "thesaurus" }), gloss);
}

// Each time, as a review may have changed them.
byId("words").addEventListener("shown", async () =>
  byId("thesaurus-samples").replaceChildren(...(await Promise.all(data.samples.map(sample)))));
