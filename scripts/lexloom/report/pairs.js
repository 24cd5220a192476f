// Tables of pairs, with the controls that decide them. A row is {word, other, kind, value, headword, sign}.
const REJECTED = "rejected";
const FIRST_LINES = 40;
const undoable = []; // {pair, old, verdict, line}

async function answer(pair, verdict, line) {
  const old = decisions.get(...pair);
  if (old !== verdict && (await decisions.change(...pair, verdict))) undoable.push({ pair, old, verdict, line });
}

async function undoAnswer() {
  const { pair, old, verdict, line } = (await keeper.inTurn(() => undoable.pop())) ?? {};
  if (pair && (await decisions.change(...pair, old, verdict))) line.focus();
}

function pairLine(row, columns) {
  const headword = row.headword ?? row.word;
  const pair = [headword, row.word === row.other ? headword : row.other];
  const verdicts = pair[0] === pair[1] ? [REJECTED] : [...review.relations, REJECTED];
  const select = element("select", { ariaLabel: `What “${row.other}” is to “${row.word}”` },
    new Option("undecided", ""), verdicts.map((verdict) => new Option(verdict)));
  const button = element("button", { type: "button" });
  const line = element("tr", { tabIndex: -1, pair },
    element("th", { scope: "row" }, wordLink(row.word, ""), row.word !== row.other && [small(` ${row.sign ?? "/"} `), wordLink(row.other, "")]),
    columns.map(({ shown }) => element("td", {}, shown(row))),
    element("td", { className: "answer" }, button, select));
  const restored = () => undoable.findLast((x) => x.pair.join("\t") === pair.join("\t") && x.verdict === REJECTED)?.old ?? null;
  button.addEventListener("click", (event) => event.detail < 2 && answer(pair, decisions.get(...pair) === REJECTED ? restored() : REJECTED, line));
  // Keys step through the choices, and only Enter or leaving saves one.
  let isStepping = false;
  const save = () => answer(pair, select.value || null, line);
  const saveStep = () => isStepping && ((isStepping = false), save());
  select.addEventListener("keydown", ({ key, altKey }) => (key === "Enter" ? saveStep() : (isStepping ||= !altKey && /^(\w|Arrow.*|Home|End|Page.*)$/.test(key))));
  select.addEventListener("pointerdown", () => (isStepping = false));
  select.addEventListener("blur", saveStep);
  select.addEventListener("change", () => isStepping || save());
  return following(line, () => {
    select.value = line.dataset.verdict = decisions.get(...pair) ?? "";
    button.textContent = select.value === REJECTED ? "Restore" : "Reject";
  });
}

function pressInTable(event) {
  const line = event.target.closest("tbody tr");
  if (!line || isShortcut(event) || event.target.matches("select") || (event.repeat && event.key.length === 1)) return;
  const next = () => line.nextElementSibling?.focus();
  const act = {
    n: () => (answer(line.pair, REJECTED, line), next()),
    u: undoAnswer,
    arrowdown: next,
    arrowup: () => line.previousElementSibling?.focus(),
  }[event.key.toLowerCase()];
  if (act) event.preventDefault();
  act?.();
}

// A column is {title, field, shown(row)}. `heading` may make more of a title than its text.
function pairTable(rows, columns, { heading = ({ title }) => title, first = FIRST_LINES } = {}) {
  const [body, more] = growing(element("tbody", {}), rows, (row) => pairLine(row, columns), first, 100);
  const titles = [{ title: "Pair", field: "text" }, ...columns, { title: "Your answer" }];
  const head = element("thead", {}, element("tr", {}, titles.map((column) => element("th", { scope: "col" }, heading(column)))));
  return [element("table", { className: "pairs", onkeydown: pressInTable }, head, body), more];
}

const KIND = { title: "Kind", field: "kind", shown: ({ kind }) => kind };
const valueColumn = (title) => ({ title, field: "value", shown: ({ value }) => value?.toFixed(2) });

// For an entry: the pairs that it shows, and the word's other decisions.
function pairsToReview(word, rows, valueTitle) {
  const unlisted = decisions.others(word).filter((other) => !rows.some((row) => row.other === other));
  const all = [...rows, ...unlisted.map((other) => ({ word, other }))];
  const details = element("details", {}, element("summary", {}, "Decide on these"));
  details.addEventListener("toggle", () => details.append(...pairTable(all, [KIND, valueColumn(valueTitle)])), { once: true });
  return all.length > 0 && details;
}
