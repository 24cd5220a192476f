// The ranking, and the chosen word in both periods.
const data = JSON.parse(byId("change-data").textContent);
const entries = new Map(data.words.map((entry) => [entry.word, entry]));
const rankings = new Map(data.rankings);
const planted = new Map(data.planted);

function period({ frequency, neighbours, examples }, number, both) {
  const other = both[1 - number].neighbours;
  const near = neighbours.flatMap((word, place) => [
    place ? ", " : "",
    element("span", { className: other.includes(word) ? "" : "own" }, word),
  ]);
  const count = element("small", {}, ` ${frequency.toLocaleString("en")} occurrences`);
  return element(
    "div",
    { className: "column" },
    element("h3", {}, data.periods[number], count),
    element("p", { className: "near" }, element("small", {}, `${data.neighbours}; in bold if only here`), ...near),
    ...examples.map(([left, form, right, source]) =>
      element("p", { className: "use" }, left, element("b", {}, form), right, element("small", {}, source)),
    ),
  );
}

function show(item, word, changed) {
  const entry = entries.get(word);
  const facts = [
    changed !== null && (changed ? "changed" : "stable"),
    entry.flag,
    entry.graded !== null && `gold ${entry.graded.toFixed(2)}`,
    planted.has(word) && `planted from “${planted.get(word)}”`,
  ];
  for (const other of byId("change-ranking").children) other.ariaCurrent = other === item;
  byId("change-entry").replaceChildren(
    element("h2", { className: "headword" }, word),
    element("span", { className: "note" }, facts.filter(Boolean).join(" · ")),
    element("div", { className: "periods" }, ...entry.periods.map(period)),
  );
}

function list() {
  const typed = byId("change-search").value.trim().normalize("NFC").toLowerCase();
  const ranking = rankings.get(byId("change-method").value);
  const items = ranking.flatMap(([word, score, changed], place) => {
    const { flag } = entries.get(word);
    if (!word.toLowerCase().includes(typed) || (flag && byId("change-hide").checked)) return [];
    const item = element(
      "li",
      { className: changed ? "gold" : "" },
      element("small", { className: "rank" }, place + 1),
      element("a", { href: "#change" }, word),
      element("small", {}, flag ?? ""),
      element("span", { className: "score" }, score.toFixed(3)),
    );
    item.addEventListener("click", (event) => {
      event.preventDefault();
      show(item, word, changed);
    });
    return [item];
  });
  byId("change-ranking").replaceChildren(...items);
  byId("change-count").textContent = [
    !items.length && "No such word here.",
    ranking.length < data.ranked && `The first ${ranking.length} of ${data.ranked} words.`,
    ranking.some(([, , changed]) => changed) && "Shaded words count as changed.",
  ].filter(Boolean).join(" ");
  items[0]?.click();
}

byId("change-method").append(...[...rankings.keys()].map((method) => element("option", {}, method)));
for (const id of ["change-method", "change-hide", "change-search"]) byId(id).addEventListener("input", list);
list();
