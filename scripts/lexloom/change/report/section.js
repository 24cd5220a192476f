// The ranking, and the chosen word in both periods.
const data = JSON.parse(byId("change-data").textContent);
const entries = new Map(data.words.map((entry) => [entry.word, entry]));
const rankings = new Map(data.rankings);
const planted = new Map(data.planted);
const sensesBy = new Map(data.senses.map(([method, words]) => [method, new Map(words)]));
const COLOURS = ["#3d5a80", "#c8553d", "#7a9e3f", "#e0a030", "#8a5a9e", "#3fa0a0", "#8c7a60", "#c06a90"];
const colour = (sense) => `background: ${COLOURS[(sense.sense - 1) % COLOURS.length]}`;
const MOST_TICKS = 10;

function use([left, form, right, source]) {
  return element("p", { className: "use" }, left, element("b", {}, form), right, element("small", {}, source));
}

// A column for each period, filled by its senses' shares.
function plot(senses) {
  const every = Math.ceil(senses[0].shares.length / MOST_TICKS);
  const columns = senses[0].shares.map(({ period_label }, place) => {
    const parts = senses.map((sense) => {
      const { share, uses } = sense.shares[place];
      const percent = `${Math.round(share * 100)}%`;
      const title = `${sense.label}: ${percent} in ${period_label} (${uses} uses)`;
      const style = `${colour(sense)}; height: ${share * 100}%`;
      return element("div", { title, style }, share >= 0.12 && every === 1 ? percent : "");
    });
    const tick = element("small", {}, place % every ? "\u00a0" : period_label);
    return element("div", {}, element("div", { className: "stack" }, ...parts), tick);
  });
  return element("div", { className: "shares", role: "img", ariaLabel: "The senses' shares in each period" }, ...columns);
}

function sense(own) {
  const when = own.shares.length > 2 ? `${own.first} to ${own.last}` : "";
  const facts = element("small", {}, ` ${[own.change, when].filter(Boolean).join(" · ")}`);
  const heading = element("h3", {}, element("i", { style: colour(own) }), own.label, facts);
  return element("div", {}, heading, own.example ? use(own.example) : "");
}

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
    ...examples.map(use),
  );
}

function show(item, word, changed, why) {
  const entry = entries.get(word);
  const senses = sensesBy.get(byId("change-method").value).get(word);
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
    element("p", { className: "why" }, data.explanations[why]),
    senses ? element("div", { className: "over-time" }, plot(senses), element("div", {}, ...senses.map(sense))) : "",
    element("div", { className: "periods" }, ...entry.periods.map(period)),
  );
}

function list() {
  const typed = byId("change-search").value.trim().normalize("NFC").toLowerCase();
  const ranking = rankings.get(byId("change-method").value);
  const items = ranking.flatMap(([word, score, changed, why], place) => {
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
      show(item, word, changed, why);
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
