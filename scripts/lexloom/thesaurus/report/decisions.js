// The file of decisions, as decisions_file.py writes it, and this page's changes to it.
const decisions = data.review && (() => {
  const { file, project, relations } = data.review;
  const HEADER = "word\tneighbour\trelation";
  const CELL = String.raw`(?:"(?:[^"]|"")*"(?=[\t\n]|$)|[^\t\n]*)`;
  const ROW = new RegExp(String.raw`(?=[^\n])(${CELL})(?:\t(${CELL})\t(${CELL}))?((?:\t${CELL})*)`, "g");
  const spelling = new Map([...data.words.map((x) => [x.toLowerCase(), x]), ...data.words.map((x) => [x, x])]);

  const keyOf = (word, other) => [word, other].sort().join("\t");
  const turned = (word, other, verdict) =>
    (other < word && { broader: "narrower", narrower: "broader" }[verdict]) || verdict;
  const quoted = (word) => word.replace(/^[=+@-]/, "'$&").replace(/.*".*/, (x) => `"${x.replaceAll('"', '""')}"`);
  const plain = (cell) =>
    cell.replace(/^"(.*)"$/s, (_, x) => x.replaceAll('""', '"')).replace(/^'(?=[=+@-])/, "").trim().normalize();
  const spelt = (word) => spelling.get(word) ?? spelling.get(word.toLowerCase()) ?? word;

  // A file in any other layout is refused, not guessed at: the command reads those.
  function parse(text) {
    const sheet = { comments: [], header: null, verdicts: new Map(), own: new Map() };
    for (const [line, ...cells] of text.replaceAll("\r\n", "\n").matchAll(ROW)) {
      const [word, other] = cells.slice(0, 2).map((cell) => spelt(plain(cell ?? "")));
      const [key, verdict] = [keyOf(word, other), turned(word, other, plain(cells[2] ?? "").toLowerCase())];
      const isDecision = [...relations, "rejected"].includes(verdict);
      if (sheet.header && isDecision && (sheet.verdicts.get(key) ?? verdict) === verdict) {
        sheet.verdicts.set(key, verdict);
        if (cells[3]) sheet.own.set(key, cells[3]);
      } else if (line.startsWith("#") && !isDecision) sheet.comments.push(line);
      else if (!sheet.header && `${line}\t`.startsWith(`${HEADER}\t`)) sheet.header = line;
      else if (line.trim()) throw new Error(`this page cannot read the row “${line.slice(0, 60)}” of ${file}.`);
    }
    return sheet;
  }

  let saved = data.review.text; // the file as last seen
  let log = []; // the changes since, as [key, from, to]
  let sheet, changes;
  let saving = Promise.resolve();

  // The net changes count, and only where nobody has decided the pair otherwise meanwhile.
  function replay() {
    const net = new Map();
    for (const [key, from, to] of log) net.set(key, [key, net.has(key) ? net.get(key)[1] : from, to]);
    sheet = parse(saved);
    changes = [...net.values()].filter(([key, from, to]) => from !== to && from === (sheet.verdicts.get(key) ?? null));
    for (const [key, , to] of changes) to ? sheet.verdicts.set(key, to) : sheet.verdicts.delete(key);
  }

  function store() {
    replay();
    try {
      localStorage.setItem(project, JSON.stringify({ page: document.lastModified, saved, log }));
    } catch {
      onbeforeunload = () => (changes.length ? true : undefined); // storage is full or off
    }
  }

  function restore() {
    try {
      const stored = JSON.parse(localStorage.getItem(project));
      log = stored.log;
      if (stored.page === document.lastModified) saved = stored.saved;
    } catch {} // nothing is stored
    replay();
  }

  function get(word, other) {
    return turned(word, other, sheet.verdicts.get(keyOf(word, other)) ?? null);
  }

  function text() {
    const rows = [...sheet.verdicts.keys()].sort().map((key) =>
      [...key.split("\t").map(quoted), sheet.verdicts.get(key)].join("\t") + (sheet.own.get(key) ?? ""));
    return [...sheet.comments, sheet.header ?? HEADER, ...rows, ""].join("\n");
  }

  // The file is read again each time, as a terminal or an editor may have changed it.
  async function write(folder) {
    const handle = await folder.getFileHandle(file, { create: !parse(saved).verdicts.size }).catch((error) => {
      throw error.name === "NotFoundError" ? new Error(`${file} is not in the folder “${folder.name}”.`) : error;
    });
    const now = new TextDecoder("utf-8", { fatal: true }).decode(await (await handle.getFile()).arrayBuffer());
    parse(now);
    saved = now;
    replay();
    const [written, count, stream] = [text(), log.length, await handle.createWritable()];
    await stream.write(written);
    await stream.close();
    [saved, log] = [written, log.slice(count)];
    store();
  }

  restore();
  if (log.length && !data.review.fault) {
    log = changes;
    store();
  }
  addEventListener("storage", restore); // another tab
  return {
    get,
    text,
    unsaved: () => changes.length,
    saveIn: (folder) => (saving = saving.catch(() => {}).then(() => write(folder))),
    others: (word) => [...sheet.verdicts.keys()].sort().map((key) => key.split("\t"))
      .filter((pair) => pair.includes(word)).map(([first, second]) => (first === word ? second : first)),
    change(word, other, from, to) {
      if (get(word, other) !== from) return false;
      log.push([keyOf(word, other), turned(word, other, from), turned(word, other, to)]);
      store();
      return true;
    },
  };
})();
