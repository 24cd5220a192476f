// The doubtful pairs, one at a time.
if (byId("review")) {
  const { pairs } = data.review;
  const buttons = [...byId("review").querySelectorAll("[data-key]")];
  const answers = []; // [pair, verdict]; a skip has no verdict
  const skipped = new Set();
  let asked = null;
  let pressing = Promise.resolve(true);

  const accepted = (relation) => (review.same.includes(relation) ? relation : review.same[0]);

  // The question stands at once, so that no key answers a pair that is not shown.
  function uses(word) {
    const node = element("div", {}, element("h2", {}, wordLink(word, data.language)));
    dictionary.entry(word).then(({ frequency = 0, parts }) => {
      node.firstChild.append(" ", small(counted(frequency, "occurrence")));
      node.append(...examplesOf(parts.thesaurus[0]));
    });
    return node;
  }

  function showPair() {
    const open = pairs.filter(([word, other]) => !decisions.get(word, other));
    const before = asked;
    asked = open.find((pair) => !skipped.has(pair));
    byId("review-open").textContent = counted(open.length, "pair");
    for (const x of buttons) x.disabled = x.dataset.key === "u" ? !answers.length : !asked;
    if (!asked) {
      byId("review-retype").textContent = "";
      byId("review-uses").replaceChildren();
      return byId("review-pair").replaceChildren(element("p", {}, "No pair is left to ask."));
    }
    const [word, other, relation, confidence] = asked;
    const [first, second] = [word, other].map((x) => element("b", { lang: data.language }, x));
    byId("review-pair").replaceChildren(
      element("p", { className: "question" }, "Do ", first, " and ", second, " mean the same?"),
      note(`The chance that they do: ${confidence}% · The run’s guess: ${relation} · ${thousands(open.length)} open`),
    );
    if (asked !== before) byId("review-uses").replaceChildren(uses(word), uses(other));
    byId("review-accepted").textContent = accepted(relation);
    byId("review-retype").textContent = `Or say what “${other}” is to “${word}”:`;
  }

  // Tells whether it took effect.
  async function press({ key, verdict }) {
    if (key === "u" && answers.length) {
      const [pair, given] = answers.at(-1);
      if (given && decisions.get(pair[0], pair[1]) === given && !(await decisions.change(pair[0], pair[1], null, given))) return false;
      answers.pop();
      skipped.delete(pair);
    } else if (key !== "u" && asked) {
      const [pair, given] = [asked, key === "y" ? accepted(asked[2]) : verdict];
      if (!given) skipped.add(pair);
      else if (!(await decisions.change(pair[0], pair[1], given, null))) return false;
      answers.push([pair, given]);
    }
    showPair();
    return true;
  }

  // A key waits for the one before it. If that one fails, it was meant for another pair.
  function pressInTurn(button) {
    const turn = (pressing = pressing.then((isDone) => isDone && press(button.dataset)));
    turn.then(() => turn === pressing && (pressing = Promise.resolve(true)));
  }

  for (const button of buttons) button.addEventListener("click", (event) => event.detail < 2 && pressInTurn(button));
  addEventListener("keydown", (event) => {
    const button = buttons.find((x) => x.dataset.key === event.key.toLowerCase());
    if (!button || byId("review").hidden || isShortcut(event) || event.repeat || isTypedIn(event.target)) return;
    event.preventDefault();
    pressInTurn(button);
  });
  addEventListener("decided", showPair);
  showPair();
}
