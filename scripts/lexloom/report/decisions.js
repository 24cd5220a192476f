// What has been decided of each pair. `keeper` saves an answer: in the project, or in this browser.
const decisions = (() => {
  const spellings = new Map(review.spellings);
  const spelt = (word) => spellings.get(word) ?? word;
  const converse = (verdict) => ({ broader: "narrower", narrower: "broader" })[verdict] ?? verdict;
  const byWord = new Map(); // each pair both ways round, as [verdict, time]
  let isFirst = true;

  const get = (word, other) => byWord.get(spelt(word))?.get(spelt(other))?.[0] ?? null;

  function put(word, other, verdict, time) {
    for (const [first, second, said] of [[word, other, verdict], [other, word, converse(verdict)]]) {
      const others = byWord.get(first) ?? byWord.set(first, new Map()).get(first);
      said ? others.set(second, [said, time]) : others.delete(second);
    }
  }

  const all = () => [...byWord].flatMap(([word, others]) =>
    [...others].filter(([other]) => word <= other).map(([other, said]) => [word, other, ...said]));

  function announce(isOwn) {
    redrawFollowers(document);
    dispatchEvent(new CustomEvent("decided", { detail: { isOwn } }));
  }

  // All decisions anew. What another tab, the terminal or an editor has changed is named.
  function replace(fresh) {
    const before = all();
    const changed = fresh.filter(([word, other, verdict]) => get(word, other) !== verdict);
    byWord.clear();
    for (const row of fresh) put(...row);
    changed.push(...before.filter(([word, other]) => !get(word, other)));
    const named = changed.slice(0, 3).map(([word, other]) => `${word} / ${other}: ${get(word, other) ?? "undecided"}`);
    if (!isFirst && changed.length) tell(`Changed elsewhere: ${named.join("; ")}${changed.length > 3 ? `; and ${thousands(changed.length - 3)} more` : ""}.`);
    if (changed.length) announce(false);
    isFirst = false;
  }

  // Tells whether it was saved. It is not if the pair is no longer `old`, by default what the page knows.
  const change = (word, other, verdict, old) => keeper.inTurn(async () => {
    const pair = [spelt(word), spelt(other)];
    try {
      const isSaved = await keeper.save(...pair, old === undefined ? get(...pair) : old, verdict);
      if (isSaved) {
        put(...pair, verdict, Date.now());
        announce(true);
        forgive(String(pair));
        tell(`${word} / ${other}: ${verdict ?? "undecided"}. ${keeper.done}`);
      } else {
        await keeper.hear();
        complain(`Not saved: ${word} / ${other} was changed elsewhere, and is now ${get(...pair) ?? "undecided"}.`, String(pair));
      }
      return isSaved;
    } catch (error) {
      redrawFollowers(document);
      complain(`Not saved: ${word} / ${other}. ${error.message}`, String(pair));
      return false;
    }
  });

  return { get, all, change, replace, converse, spelt, others: (word) => [...(byWord.get(spelt(word))?.keys() ?? [])].sort() };
})();
