// The offline page keeps its answers in the browser, until a download has brought them into a later page.
const keeper = (() => {
  const ordered = (word, other, ...verdicts) =>
    word <= other ? [`${word}\t${other}`, ...verdicts] : [`${other}\t${word}`, ...verdicts.map(decisions.converse)];
  const copied = new Map(review.decided.map(([word, other, verdict, time]) => {
    const [key, said] = ordered(word, other, verdict);
    return [key, [said, time]];
  }));
  let log = []; // [pair, the old verdict, the new one, when]

  // The net changes count, and only where the project has not decided the pair otherwise meanwhile.
  function answers() {
    const net = new Map();
    for (const [key, old, ...rest] of log) net.set(key, [key, net.has(key) ? net.get(key)[1] : old, ...rest]);
    return [...net.values()].filter(([key, old, verdict]) => old !== verdict && old === (copied.get(key)?.[0] ?? null));
  }

  const count = () => (byId("unsent").textContent = `Answers not yet in ${review.file}: ${thousands(answers().length)}.`);

  function store() {
    log = answers();
    count();
    try {
      localStorage.setItem(review.project, JSON.stringify({ log }));
    } catch {
      onbeforeunload = () => (log.length ? true : undefined); // storage is full or off
    }
  }

  function hear() {
    try {
      log = JSON.parse(localStorage.getItem(review.project)).log;
    } catch {} // nothing is stored
    const now = new Map([...copied, ...answers().map(([key, , verdict, time]) => [key, [verdict, Date.parse(time) || 0]])]);
    decisions.replace([...now].filter(([, [verdict]]) => verdict).map(([key, said]) => [...key.split("\t"), ...said]));
    count();
  }

  function save(word, other, old, verdict) {
    const change = ordered(word, other, old, verdict);
    if (!verdict && copied.has(change[0])) throw new Error("A download cannot take a decision of the project back. Change it, or use “lexloom serve”.");
    if (decisions.get(word, other) !== old) return false;
    log.push([...change, new Date().toISOString()]);
    store();
    return true;
  }

  byId("review-download").addEventListener("click", () => {
    const cell = (word) => `"${word.replace(/^[=+@#-]/, "'$&").replaceAll('"', '""')}"`;
    const rows = answers().filter(([, , verdict]) => verdict).map(([key, , ...said]) => [...key.split("\t").map(cell), ...said]);
    const text = [["word", "neighbour", "relation", "answered in the report"], ...rows].map((row) => `${row.join("\t")}\n`);
    offerFile(new Blob(text, { type: "text/tab-separated-values" }), `answers-for-${review.file}`);
    tell("Add the download to the project with: lexloom review --merge FILE");
  });
  addEventListener("storage", hear); // another tab
  hear();
  if (log.length) store();
  return {
    done: "Kept in this browser, until you download the answers under Review.",
    inTurn: (work) => work(),
    hear,
    save,
    exported: (branch) => unpacked(review.exported[branch]),
  };
})();
