// The list of words, and the chosen word's entry.
const data = JSON.parse(byId("senses-data").textContent);
const entries = new Map(data.entries.map((entry) => [entry.word, entry]));
const percent = (share) => `${Math.round(share * 100)}%`;
const commas = (nodes) => nodes.flatMap((node, place) => [place ? ", " : "", node]);

function link(word, text = word) {
  const node = element("a", { href: "#senses" }, text);
  node.addEventListener("click", (event) => {
    event.preventDefault();
    show(word);
  });
  return node;
}

function neighbour([word, sense, relation]) {
  const senses = entries.get(word)?.senses ?? [];
  const name = senses.length ? link(word) : word;
  const number = senses.length > 1 ? element("sup", { title: senses[sense - 1].label }, sense) : "";
  return element("span", {}, name, number, relation === "related" ? "" : element("small", {}, ` ${relation}`));
}

function row(title, nodes) {
  return nodes.length ? [element("dt", {}, title), element("dd", {}, ...nodes)] : [];
}

function sense({ sense, share, uses, label, neighbours, collocates, examples }) {
  const bar = element("meter", { value: share, title: `${uses} of the sampled uses` });
  const beside = collocates.map(([word, score]) => element("span", { title: `logDice ${score}` }, word));
  const quoted = examples.map(([left, form, right, source]) =>
    element("p", { title: source }, left, element("b", {}, form), right),
  );
  return element(
    "div",
    { className: "sense" },
    element("h3", {}, element("span", {}, `${sense}. ${label}`), bar, element("small", {}, percent(share))),
    element("dl", {}, ...row("near", commas(neighbours.map(neighbour))), ...row("with", commas(beside)), ...row("e.g.", quoted)),
  );
}

function show(word) {
  const { pos, frequency, senses } = entries.get(word);
  const uses = senses.reduce((sum, own) => sum + own.uses, 0);
  const facts = [pos, `${frequency.toLocaleString("en")} occurrences`, `${uses} sampled`];
  for (const item of byId("senses-words").children) item.ariaCurrent = item.firstChild.textContent === word;
  byId("senses-entry").replaceChildren(
    element("h2", { className: "headword" }, word),
    element("span", { className: "note" }, facts.filter(Boolean).join(" · ")),
    ...senses.map(sense),
  );
}

function list() {
  const typed = byId("senses-search").value.trim().normalize("NFC").toLowerCase();
  const isTyped = ({ word, forms }) => word.toLowerCase() === typed || forms.includes(typed);
  const found = data.entries
    .filter((entry) => entry.word.toLowerCase().includes(typed) || isTyped(entry))
    .filter(({ senses }) => senses.length > 1 || !byId("senses-split").checked);
  byId("senses-words").replaceChildren(
    ...found.map(({ word, senses }) =>
      element("li", {}, link(word), element("span", { className: "score" }, senses.length > 1 ? `${senses.length} senses` : "")),
    ),
  );
  byId("senses-count").textContent = [
    !found.length && "No such word here. “lexloom senses WORD” looks up any word of the corpus.",
    data.entries.length < data.words && `The ${data.entries.length} commonest of ${data.words} words.`,
  ].filter(Boolean).join(" ");
  const first = typed ? found.find(isTyped) : found.find(({ word }) => word === data.first);
  if (found.length) show((first ?? found[0]).word);
}

for (const id of ["senses-search", "senses-split"]) byId(id).addEventListener("input", list);
list();
