// A word's senses. In the served page, `tools` adds to each the means to read further and to edit.
const lang = data.language;

function neighbour(word, [other, sense, relation]) {
  const link = wordLink(other, lang, { part: "senses", ...(sense && { sense }) });
  const node = element("span", {}, link, sense && element("sup", {}, String(sense)));
  return withVerdict(word, other, node, relation !== "related" && relation);
}

function collocate([word, count, logDice, phrase], tools) {
  const title = `${phrase ? `“${phrase}”, ` : ""}logDice ${logDice}`;
  return element("span", { title }, tools ? tools.opener(word) : wordLink(word, lang), small(`\u00a0${thousands(count)}`));
}

function sense(word, shown, isOneOfSeveral, tools) {
  const { sense, share, heading, draft, missing, neighbours, sketch, examples } = shown;
  const [first, ...others] = examples.map((example) => quotation(example, lang));
  const more = others.length > 0 && element("details", {}, element("summary", {}, counted(others.length, "more example")), others);
  const bar = element("span", { className: "bar" }, element("i", { style: `width: ${percent(share)}` }));
  const node = element("div", { className: "sense" },
    element("h3", {},
      element("span", { className: "number" }, String(sense)), " ",
      element("span", { className: "meaning", lang }, heading), " ",
      isOneOfSeveral && small(bar, ` ${percent(share)} of uses`)),
    (draft || missing) && note(draft && "This definition is a draft, made by machine. ",
      missing && `The chance that the dictionary lacks this sense is ${percent(missing)}.`),
    rows(
      ["example", [first, more]],
      ["near in meaning", joined(neighbours.map((near) => neighbour(word, near)))],
      ...sketch.map(([relation, collocates]) => [relation, joined(collocates.map((x) => collocate(x, tools)))]),
    ),
    tools?.below(shown));
  node.dataset.sense = sense;
  return node;
}

function phrase({ phrase, frequency, heading, examples }, tools) {
  const title = element("summary", {}, element("b", { lang }, phrase), small(`\u00a0${thousands(frequency)} `), element("span", { lang }, heading));
  return element("details", { className: "phrase" }, title, examples.map((example) => quotation(example, lang)), tools?.opener(phrase, "All its lines"));
}

function drawSenses({ spelling, senses, parts, phrases }, word, tools) {
  const uses = senses.reduce((sum, sense) => sum + sense.uses, 0);
  const found = `A model found ${senses.length > 1 ? "these" : "this"} in a sample of ${counted(uses, "use")}`;
  const part = ({ pos, name, frequency, forms }) => [
    parts.length > 1 && element("p", { className: "word-class" }, element("b", {}, name), small(` about ${counted(frequency, "use")}: ${forms.join(", ")}`)),
    senses.filter((x) => x.pos === pos).map((x) => sense(word, x, senses.length > 1, tools)),
  ];
  return [
    parts.map(part),
    phrases.length > 0 && [element("p", { className: "word-class" }, element("b", {}, "phrases")), phrases.map((x) => phrase(x, tools))],
    note(`${found}${spelling === word ? "" : ` of ${spelling}`}, so a rare sense may be missing.`,
      senses.some(({ sketch }) => sketch.length) && ` Each collocate has its count in the whole corpus, and ${tools ? "opens" : "“lexloom serve” shows"} its lines.`,
      senses.some(({ neighbours }) => neighbours.some(([, number]) => number)) && " A raised number says which sense of another word is meant."),
  ];
}
