// The search box.
const numbers = data.words.map((_, number) => number);
const commonest = numbers.sort((a, b) => data.frequency[b] - data.frequency[a]);
const unlike = ["avg", "iso", "fasttext"].filter((method) => data.methods.includes(method));
const shownMethods = new Set([...new Set([data.methods[0], ...unlike, ...data.methods])].slice(0, 4));
const unpacked = new Map();
let current;

// Later entries win: a headword over a form, a commoner word over a rarer one.
const rarest = [...commonest].reverse();
const lookup = new Map([
  ...rarest.flatMap((n) => data.forms[n].map((form) => [form, n])),
  ...rarest.map((n) => [data.words[n].toLowerCase(), n]),
  ...rarest.map((n) => [data.words[n], n]),
]);

function unpack(text, Type) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Type(bytes.buffer);
}

function neighboursOf(word, method) {
  const { top, neighbours, scores, relations = "", confidences = "" } = data.lists[method];
  if (!unpacked.has(method)) {
    const bytes = [relations, confidences].map((text) => unpack(text, Uint8Array));
    unpacked.set(method, [unpack(neighbours, Int32Array), unpack(scores, Int16Array), ...bytes]);
  }
  const [others, hundredths, codes, percents] = unpacked.get(method).map((x) => x.subarray(word * top));
  return [...others.subarray(0, top)]
    .map((other, rank) => ({
      other,
      text: data.words[other],
      score: hundredths[rank] / 100,
      relation: data.review?.relations[codes[rank]],
      confidence: percents[rank],
    }))
    .filter(({ other }) => other >= 0);
}

// Decisions overrule the run. An accepted word is shown even if the run lacks it.
function decided(word, listed) {
  const verdictOn = (text) => decisions.get(data.words[word], text);
  const unlisted = decisions.others(data.words[word])
    .filter((text) => verdictOn(text) !== "rejected" && !listed.some((x) => x.text === text))
    .map((text) => ({ text, other: data.words.indexOf(text) }));
  return [...listed, ...unlisted].map((row) => {
    const verdict = verdictOn(row.text);
    const confidence = data.review.same.includes(verdict) ? 100 : 0;
    const relation = verdict === "rejected" ? "related" : verdict;
    return verdict ? { ...row, relation, confidence, reviewed: true } : row;
  });
}

function link(word) {
  const href = "#word=" + encodeURIComponent(data.words[word]);
  const title = `${data.frequency[word].toLocaleString("en")} occurrences`;
  return element("a", { href, title }, data.words[word]);
}

function links(words) {
  return words.flatMap((word, place) => (place ? [", ", link(word)] : [link(word)]));
}

function item(word, { other, text, score, relation, confidence, reviewed }) {
  const gold = data.gold[word].includes(other);
  const marks = [
    gold && "✓",
    data.variants[word].includes(other) && "own form",
    data.antonyms[word].includes(other) && relation !== "opposite" && "opposite",
    reviewed && "reviewed",
  ];
  return element(
    "li",
    { className: gold ? "gold" : "" },
    other < 0 ? element("a", {}, text) : link(other),
    element("small", {}, marks.filter(Boolean).join(" ")),
    element("span", { className: "score" }, relation ? `${confidence}%` : score.toFixed(2)),
  );
}

function column(word, method) {
  const hidden = byId("hide-variants").checked ? data.variants[word] : [];
  const [listed, isTyped] = [neighboursOf(word, method), "relations" in data.lists[method]];
  const rows = (isTyped ? decided(word, listed) : listed).filter(({ other }) => !hidden.includes(other));
  const list = (own) => element("ol", {}, ...own.map((row) => item(word, row)));
  const group = (name) => {
    const own = rows.filter(({ relation }) => relation === name);
    return own.length ? [element("h4", {}, name), list(own)] : [];
  };
  const lists = isTyped ? data.review.relations.flatMap(group) : [list(rows)];
  const title = element("h3", {}, method);
  title.classList.toggle("typed", isTyped);
  return element("div", { className: "column" }, title, ...(rows.length ? lists : [element("p", {}, "No neighbours.")]));
}

function show(word) {
  current = word;
  const facts = [
    data.pos[word] !== "unknown" && data.pos[word],
    `${data.frequency[word].toLocaleString("en")} occurrences`,
    data.forms[word].length > 1 && data.forms[word].slice(0, 8).join(", "),
  ];
  const gold = data.gold[word];
  const columns = data.methods.filter((m) => shownMethods.has(m)).map((m) => column(word, m));
  byId("message").replaceChildren();
  byId("entry").replaceChildren(
    element("h2", { className: "headword" }, data.words[word]),
    element("span", { className: "note" }, facts.filter(Boolean).join(" · ")),
    concordance(data.examples?.[word] ?? []),
    element("div", { className: "columns" }, ...columns),
    element("p", { className: "note" }, ...(gold.length ? ["✓ Gold synonyms: ", ...links(gold)] : [])),
  );
}

function closeSpellings(typed) {
  const pairs = (text) => [...`${text}$`].map((letter, i) => (text[i - 1] ?? "^") + letter);
  const wanted = new Set(pairs(typed));
  const likeness = (text) =>
    (2 * pairs(text).filter((pair) => wanted.has(pair)).length) / (text.length + typed.length + 2);
  return commonest
    .map((word) => [word, likeness(data.words[word].toLowerCase())])
    .filter(([, value]) => value >= 0.5)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 5)
    .map(([word]) => word);
}

function search(text) {
  const typed = text.trim().normalize("NFC");
  const lower = typed.toLowerCase();
  const starting = commonest.filter((n) => data.words[n].toLowerCase().startsWith(lower));
  const options = starting.slice(0, 10).map((n) => element("option", { value: data.words[n] }));
  byId("suggestions").replaceChildren(...options);
  const word = lookup.get(typed) ?? lookup.get(lower);
  if (word !== undefined) return show(word);
  const close = starting.length ? starting.slice(0, 5) : closeSpellings(lower);
  const hint = close.length ? [" Try ", ...links(close), "."] : [];
  byId("message").replaceChildren(...(typed ? [`“${typed}” is not in the thesaurus.`, ...hint] : []));
}

function followAddress() {
  const typed = new URLSearchParams(location.hash.slice(1)).get("word");
  if (typed !== null) search((byId("search").value = typed));
}

for (const method of data.methods) {
  const box = element("input", { type: "checkbox", checked: shownMethods.has(method) });
  box.addEventListener("change", () => {
    shownMethods[box.checked ? "add" : "delete"](method);
    show(current);
  });
  byId("methods").append(element("label", {}, box, " ", method));
}
byId("search").addEventListener("input", (event) => search(event.target.value));
byId("hide-variants").addEventListener("change", () => show(current));
byId("random").addEventListener("click", () => {
  const word = data.words[Math.floor(Math.random() * data.words.length)];
  location.hash = "word=" + encodeURIComponent(word);
});
addEventListener("hashchange", followAddress);
show(commonest.slice(commonest.length >> 5).find((n) => data.gold[n].length > 2) ?? commonest[0]);
followAddress();
