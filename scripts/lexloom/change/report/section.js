// A word in both periods, and the ranking of all words.
const lang = data.language;
const COLOURS = ["#3d5a80", "#b5472f", "#55771f", "#94650a", "#7d4f91", "#1f7878", "#73644d", "#a8487a"];
const colour = (sense) => `background: ${sense.colour}`;
const MOST_TICKS = 6;
const badge = (verdict) => element("span", { className: `verdict ${verdict ?? "undecided"}` }, verdict ?? "undecided");

// The gained and the lost come first, and then the commonest. Those beyond the colours are told as one.
function inOrder(senses) {
  const largest = ({ shares }) => Math.max(...shares.map(({ share }) => share));
  const sorted = senses.toSorted((a, b) => Boolean(b.change) - Boolean(a.change) || largest(b) - largest(a));
  const rest = sorted.splice(sorted.length > COLOURS.length ? COLOURS.length - 1 : Infinity);
  const sum = (place, name) => rest.reduce((total, { shares }) => total + shares[place][name], 0);
  const shares = rest[0]?.shares.map((x, place) => ({ ...x, share: sum(place, "share"), uses: sum(place, "uses") }));
  return [...sorted, ...(shares ? [{ label: `${rest.length} rarer senses`, shares }] : [])].map((x, place) => ({ ...x, label: named(x), colour: COLOURS[place] }));
}

// A sense that has only its number goes by the words around its example.
function named({ label, example }) {
  if (!/^sense \d+$/.test(label) || !example) return label;
  return `as in “${example[0].split(" ").slice(-3).join(" ")}${example[1]}${example[2].split(" ", 3).join(" ")}”`;
}

// A column for each period, filled by its senses' shares.
function plot(senses) {
  const every = Math.ceil(senses[0].shares.length / MOST_TICKS);
  const columns = senses[0].shares.map(({ period_label }, place) => {
    const parts = senses.map((sense) => {
      const { share, uses } = sense.shares[place];
      const title = `${sense.label}: ${percent(share)} in ${period_label} (${counted(uses, "use")})`;
      return element("div", { title, style: `${colour(sense)}; height: ${share * 100}%` }, share >= 0.12 && every === 1 && percent(share));
    });
    return element("div", {}, element("div", { className: "stack" }, parts), small(place % every ? "\u00a0" : period_label));
  });
  return element("div", { className: "shares", role: "img", ariaLabel: "The senses’ shares in each period" }, columns);
}

function senseCard(sense) {
  const [first, last] = [sense.shares[0], sense.shares.at(-1)].map(({ share }) => percent(share));
  const facts = [sense.change, sense.kind && sense.kind !== "sense" && `a ${sense.kind}`, sense.unlisted && "not in the dictionary", `${first} → ${last}`, sense.shares.length > 2 && sense.first && `seen ${sense.first} to ${sense.last}`];
  const heading = element("h3", {}, element("i", { style: colour(sense) }), element("span", { lang }, sense.label), " ", small(present(facts).join(" · ")));
  return element("div", {}, heading, sense.example && quotation(sense.example, lang),
    sense.dated?.length > 0 && [note(`Its ${sense.change === "gained" ? "early" : "late"} uses:`), sense.dated.map((use) => quotation(use, lang))]);
}

function period({ frequency, neighbours, examples }, number, both) {
  const link = (word) => element(both[1 - number].neighbours.includes(word) ? "i" : "span", {}, wordLink(word, lang, { part: "change" }));
  return element("div", { className: "period" },
    element("h3", {}, data.periods[number], " ", small(`${counted(frequency, "occurrence")} in this period`)),
    neighbours.length > 0 && element("p", { className: "near" }, small(`${data.neighbours}; in italics if in both periods`), joined(neighbours.map(link))),
    examples.map((example) => quotation(example, lang)));
}

function guess({ verdicts, periods }, place) {
  const absent = data.periods.filter((_, number) => !periods[number].frequency);
  if (!verdicts[place]) return absent.length ? `None: it is missing from ${absent.join(" and ")}.` : "None: this method did not measure it.";
  const { rank, score, verdict, why } = verdicts[place];
  return [
    element("p", {}, badge(verdict), ` “${data.methods[place]}” ranks it ${thousands(rank)} of ${thousands(data.ranked[place])}, with a score of ${score.toFixed(3)}.`),
    data.explanations[why] && element("p", { className: "why note" }, data.explanations[why]),
  ];
}

function known({ graded, binary, donor }) {
  const planted = data.isPlanted && donor && (binary ?? graded);
  const story = planted
    ? `The change is planted: in ${data.periods[1]}, the word took over sentences of “${donor}”${graded ? `, which make about ${percent(graded)} of its uses` : ""}.`
    : data.isPlanted && !binary && !graded ? "Nothing was planted in it."
    : graded !== null && `Its degree of change in the gold is ${graded.toFixed(2)}; higher is more.`;
  return (graded !== null || binary !== null) && element("p", { className: "known" }, binary !== null && [badge(binary ? "changed" : "stable"), " "], story);
}

function draw(entry, word, address) {
  const ofMethod = (method) => {
    const place = data.methods.indexOf(method);
    const senses = entry.verdicts[place]?.senses && inOrder(entry.verdicts[place].senses);
    return [
      rows(
        ["listed as", entry.word !== word && entry.word],
        ["the method’s guess", guess(entry, place)],
        ["the known answer", known(entry)],
        ["caution", entry.flag && `Flagged as “${entry.flag}”: such a word’s movement is seldom a change in meaning.`],
      ),
      senses && element("div", { className: "over-time" }, plot(senses), element("div", {}, senses.map(senseCard))),
    ];
  };
  return [
    data.isPlanted && note("This is a test, and no history: the two periods are random halves of one corpus, with changes planted in some words."),
    byMethod("change", data.methods, ofMethod, address),
    element("div", { className: "periods" }, entry.periods.map(period)),
    entry.lacksExamples && note("It ranks too low for this page to hold its examples. The command “lexloom change WORD” shows them."),
  ];
}

entryParts.push({ branch: "change", name: "change", title: "Change", order: 4, draw });
const unranked = `It was not ranked for change: ${data.isListed
  ? "it is not among the listed words, or missing from one of the periods."
  : "it is too rare in one of the periods, or it is a word of grammar, a number or a phrase."}`;
absences.push({ branch: "change", why: () => !data.isPlanted && unranked });

function ranking(method) {
  const place = data.methods.indexOf(method);
  const all = data.rankings[place].map((row, rank) => [rank + 1, ...row]);
  const item = ([rank, word, score, verdict, flag, reason]) =>
    element("li", {},
      element("small", { className: "rank" }, String(rank)),
      wordLink(word, lang, { part: "change", ...(place ? { change: method } : {}) }), " ",
      verdict && badge(verdict), " ", small(present([score.toFixed(3), flag]).join(" · ")),
      reason && element("span", { className: "gloss" }, reason));
  const [list, box] = [element("div", {}), element("input", { type: "checkbox" })];
  const fill = () => {
    const chosen = all.filter(([, , , , flag]) => !(flag && box.checked));
    list.replaceChildren(...growing(element("ol", { className: "browse" }), chosen, item, 12, 90));
  };
  box.addEventListener("change", fill);
  fill();
  return [
    all.some(([, , , , flag]) => flag) && element("label", { className: "choice" }, box, " Hide names and likely scanning (OCR) errors"),
    list,
    all.length < data.ranked[place] && note(`The list ends after ${thousands(all.length)} of ${counted(data.ranked[place], "word")}. The search box finds the others.`),
  ];
}

byId("change-ranking").append(...present(byMethod("change", data.methods, ranking)));
