// The search box.
const data = JSON.parse(byId("thesaurus-data").textContent);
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
  const { top, neighbours, scores } = data.lists[method];
  if (!unpacked.has(method)) {
    unpacked.set(method, [unpack(neighbours, Int32Array), unpack(scores, Int16Array)]);
  }
  const [others, hundredths] = unpacked.get(method);
  return [...others.subarray(word * top, (word + 1) * top)]
    .map((other, rank) => ({ other, score: hundredths[word * top + rank] / 100 }))
    .filter(({ other }) => other >= 0);
}

function link(word) {
  const href = "#word=" + encodeURIComponent(data.words[word]);
  const title = `${data.frequency[word].toLocaleString("en")} occurrences`;
  return element("a", { href, title }, data.words[word]);
}

function links(words) {
  return words.flatMap((word, place) => (place ? [", ", link(word)] : [link(word)]));
}

function column(word, method) {
  const hidden = byId("hide-variants").checked ? data.variants[word] : [];
  const items = neighboursOf(word, method)
    .filter(({ other }) => !hidden.includes(other))
    .map(({ other, score }) => {
      const gold = data.gold[word].includes(other);
      const marks = [
        gold && "✓",
        data.variants[word].includes(other) && "own form",
        data.antonyms[word].includes(other) && "opposite",
      ];
      return element(
        "li",
        { className: gold ? "gold" : "" },
        link(other),
        element("small", {}, marks.filter(Boolean).join(" ")),
        element("span", { className: "score" }, score.toFixed(2)),
      );
    });
  const list = items.length ? element("ol", {}, ...items) : element("p", {}, "No neighbours.");
  return element("div", { className: "column" }, element("h3", {}, method), list);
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
