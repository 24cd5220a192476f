// The views "In the export" and "Your answers": a table each, to search, filter and sort.
// The user's own answer leaves its line in place, to be restored. Only those that `still` belong are counted.
function listView(view, load, columns, noun, still) {
  const [box, filter, count, list] = ["input", ".filter", ".count", ".list"].map((x) => view.querySelector(x));
  let [rows, order, latest] = [[], {}, 0];

  function chosen() {
    const text = tidied(box.value).toLowerCase();
    const [wanted, bases] = [filter.value, dictionary.find(text)];
    const fits = ({ word, other, kind, text: own }) => (!wanted || kind === wanted) && (own.includes(text) || bases.includes(word) || bases.includes(other));
    const found = rows.filter(fits);
    const [some, all] = [found, rows].map((listed) => listed.filter(({ word, other }) => still(decisions.get(word, other))).length);
    count.textContent = `${some < all ? `${thousands(some)} of ` : ""}${counted(all, noun)}`;
    return found;
  }

  function heading({ title, field }) {
    const sort = () => {
      order = { field, direction: order.field === field ? -order.direction : 1 };
      draw();
      list.querySelector("[aria-sort] button").focus();
    };
    const arrow = order.field === field && (order.direction > 0 ? " ↑" : " ↓");
    return field ? element("button", { type: "button", className: "link", name: field, onclick: sort }, title, arrow) : title;
  }

  function draw(first = FIRST_LINES) {
    const { field, direction } = order;
    const found = chosen();
    if (field) found.sort((a, b) => direction * ((a[field] > b[field]) - (a[field] < b[field])));
    const focused = document.activeElement.closest(".list tbody tr")?.pair.join("\t");
    list.replaceChildren(...pairTable(found, columns(), { heading, first }));
    if (field) list.querySelector(`[name=${field}]`).parentNode.ariaSort = direction > 0 ? "ascending" : "descending";
    if (focused) [...list.querySelectorAll("tbody tr")].find(({ pair }) => pair.join("\t") === focused)?.focus({ preventScroll: true });
  }

  async function reload() {
    const request = ++latest;
    const fresh = await Promise.resolve(load()).catch((error) => (complain(error.message, view.id), []));
    if (request !== latest) return;
    rows = fresh.map((row) => Object.assign(row, { text: `${row.word} ${row.other}`.toLowerCase() }));
    const [kind, kinds] = [filter.value, [...new Set(rows.map((row) => row.kind))].sort()];
    filter.replaceChildren(new Option("all", ""), ...kinds.map((x) => new Option(x, x, false, x === kind)));
    draw(Math.max(FIRST_LINES, list.querySelectorAll("tbody tr").length));
  }

  view.addEventListener("shown", () => reload());
  addEventListener("decided", ({ detail }) => view.hidden || (detail.isOwn ? chosen() : reload()));
  for (const control of [box, filter]) control.addEventListener("input", () => draw());
  box.addEventListener("keydown", (event) => {
    if (!["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    list.querySelector("tbody tr")?.focus();
  });
  return reload;
}

if (byId("pairs")) {
  const source = byId("pairs-source");
  const row = ([word, other, kind, value, isMutual]) => ({ word, other, kind, value, sign: isMutual ? "↔" : "→" });
  const columns = () => [KIND, valueColumn(source.selectedOptions[0].dataset.value)];
  const reload = listView(byId("pairs"), async () => (await keeper.exported(source.value)).map(row), columns, "pair", (verdict) => verdict !== REJECTED);
  source.addEventListener("change", () => reload());
}

{
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const when = { title: "When", field: "value", shown: ({ value }) => dates.format(value) };
  const newestFirst = () => decisions.all().map(([word, other, kind, value]) => ({ word, other, kind, value })).sort((a, b) => b.value - a.value);
  const reload = listView(byId("answers"), newestFirst, () => [when], "answer", Boolean);
  const known = (typed) => [tidied(typed), decisions.spelt(tidied(typed).toLowerCase())].find(dictionary.has) ?? tidied(typed);
  byId("new-pair").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { word, other, verdict } = event.target.elements;
    if (!(await decisions.change(known(word.value), known(other.value), verdict.value))) return;
    event.target.reset();
    word.focus();
    reload();
  });
}
