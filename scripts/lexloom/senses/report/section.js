// A word's senses, and the list of the words that have several.
const lang = data.language;

function neighbour([word, sense, relation]) {
  const number = sense && element("sup", {}, String(sense));
  return element("span", {}, wordLink(word, lang, { part: "senses" }), number, relation !== "related" && small(`\u00a0${relation}`));
}

function collocate([word, count, logDice, phrase]) {
  const title = `${phrase ? `“${phrase}”, ` : ""}logDice ${logDice}`;
  return element("span", { title }, wordLink(word, lang), small(`\u00a0${thousands(count)}`));
}

function sense({ sense, share, heading, draft, missing, neighbours, sketch, examples }, isOneOfSeveral) {
  const [first, ...others] = examples.map((example) => quotation(example, lang));
  const more = others.length > 0 && element("details", {}, element("summary", {}, counted(others.length, "more example")), others);
  const bar = element("span", { className: "bar" }, element("i", { style: `width: ${percent(share)}` }));
  return element("div", { className: "sense" },
    element("h3", {},
      element("span", { className: "number" }, String(sense)), " ",
      element("span", { className: "meaning", lang }, heading), " ",
      isOneOfSeveral && small(bar, ` ${percent(share)} of uses`)),
    (draft || missing) && note(draft && "This definition is a draft from the corpus. ",
      missing && `The chance that the dictionary lacks this sense is ${percent(missing)}.`),
    rows(
      ["example", [first, more]],
      ["near in meaning", joined(neighbours.map(neighbour))],
      ...sketch.map(([relation, collocates]) => [relation, joined(collocates.map(collocate))]),
    ));
}

function phrase({ phrase, frequency, heading, examples }) {
  const title = element("summary", {}, element("b", { lang }, phrase), small(`\u00a0${thousands(frequency)} `), element("span", { lang }, heading));
  return element("details", { className: "phrase" }, title, examples.map((example) => quotation(example, lang)));
}

function draw({ spelling, senses, parts, phrases }, word) {
  const uses = senses.reduce((sum, sense) => sum + sense.uses, 0);
  const found = `A model found ${senses.length > 1 ? "these" : "this"} in a sample of ${counted(uses, "use")}`;
  const part = ({ pos, name, frequency, forms }) => [
    parts.length > 1 && element("p", { className: "word-class" }, element("b", {}, name), small(` about ${counted(frequency, "use")}: ${forms.join(", ")}`)),
    senses.filter((x) => x.pos === pos).map((x) => sense(x, senses.length > 1)),
  ];
  return [
    parts.map(part),
    phrases.length > 0 && [element("p", { className: "word-class" }, element("b", {}, "phrases")), phrases.map(phrase)],
    note(`${found}${spelling === word ? "" : ` of ${spelling}`}, so a rare sense may be missing.`,
      senses.some(({ sketch }) => sketch.length) && ` Each collocate has its count in the whole corpus, and “lexloom concordance ${spelling} --with WORD” shows its lines.`,
      senses.some(({ neighbours }) => neighbours.some(([, number]) => number)) && " A raised number says which sense of another word is meant."),
  ];
}

entryParts.push({ branch: "senses", name: "senses", title: "Senses", order: 1, draw });
absences.push({ branch: "senses", why: () => "This page has no draft entry of its senses. The command “lexloom senses WORD” makes one for any word of the corpus." });

function listed([word, labels]) {
  const numbered = labels.slice(0, 4).map((label, place) => [element("b", {}, `${place + 1}\u00a0`), `${label} `]);
  const gloss = element("span", { className: "gloss", lang }, numbered, labels.length > 4 && "…");
  return element("li", {}, wordLink(word, lang), gloss);
}

byId("senses-words").append(...growing(element("ul", { className: "browse" }), data.split, listed, 9, 60));

function gap([word, pos, sense, label, frequency, chance]) {
  const gloss = element("span", { className: "gloss" }, element("b", {}, `${sense}\u00a0`), element("span", { lang }, label), ` (${pos}; about ${counted(frequency, "use")}; ${percent(chance)})`);
  return element("li", {}, wordLink(word, lang), gloss);
}

byId("senses-gaps")?.append(...growing(element("ul", { className: "browse" }), data.missing, gap, 6, 60));
