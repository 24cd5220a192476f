// The views "In the export" and "Your answers": a table each, to search, filter and sort.
function listView(view, load, columns, noun) {
  const [box, filter, count, list] = ["input", ".filter", ".count", ".list"].map((x) => view.querySelector(x));
  const collator = new Intl.Collator();
  let [rows, order, latest, waiting] = [[], {}, 0, 0];

  function chosen() {
    const text = tidied(box.value).toLowerCase();
    const fits = ({ word, other, kind }) => (!filter.value || kind === filter.value) && `${word} ${other}`.toLowerCase().includes(text);
    const found = rows.filter(fits);
    const [some, all] = [found, rows].map((listed) => listed.filter((row) => !row.isGone).length);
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

  function draw(first = 100) {
    const { field, direction } = order;
    const found = chosen();
    if (field) found.sort((a, b) => direction * (field === "value" ? a.value - b.value : collator.compare(a[field], b[field])));
    const focused = document.activeElement.closest(".list tbody tr")?.pair.join("\t");
    list.replaceChildren(...pairTable(found, columns(), { heading, first }));
    if (field) list.querySelector(`[name=${field}]`).parentNode.ariaSort = direction > 0 ? "ascending" : "descending";
    if (focused) [...list.querySelectorAll("tbody tr")].find(({ pair }) => pair.join("\t") === focused)?.focus({ preventScroll: true });
  }

  async function reload({ keepsLines = false } = {}) {
    const request = ++latest;
    const fresh = await Promise.resolve(load()).catch((error) => (complain(error.message, view.id), []));
    if (request !== latest) return;
    const keyed = (listed) => listed.map((row) => [`${row.word}\t${row.other}`, row]);
    rows = keepsLines ? [...new Map(keyed([...rows.map((row) => ({ ...row, isGone: true })), ...fresh])).values()] : fresh;
    const [kind, kinds] = [filter.value, [...new Set(rows.map((row) => row.kind))].sort()];
    filter.replaceChildren(new Option("all", ""), ...kinds.map((x) => new Option(x, x, false, x === kind)));
    keepsLines ? chosen() : draw(Math.max(100, list.querySelectorAll("tbody tr").length));
  }

  view.addEventListener("shown", () => reload());
  // The user's own answer leaves its line in place, to be seen and restored.
  addEventListener("decided", ({ detail: { isOwn } }) => {
    clearTimeout(waiting);
    if (!view.hidden) waiting = setTimeout(reload, isOwn ? 500 : 0, { keepsLines: isOwn });
  });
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
  const row = ([word, other, kind, value, headword, isMutual]) => ({ word, other, kind, value, headword, sign: isMutual ? "↔" : "→" });
  const columns = () => [KIND, valueColumn(source.selectedOptions[0].dataset.value)];
  const reload = listView(byId("pairs"), async () => (await keeper.exported(source.value)).map(row), columns, "row");
  source.addEventListener("change", () => reload());
}

{
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const when = { title: "When", field: "value", shown: ({ value }) => dates.format(value) };
  const newestFirst = () => decisions.all().map(([word, other, kind, value]) => ({ word, other, kind, value })).sort((a, b) => b.value - a.value);
  const reload = listView(byId("answers"), newestFirst, () => [when], "answer");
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
