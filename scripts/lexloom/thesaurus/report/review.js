// The review: one pair at a time.
if (byId("review")) {
  const { pairs, same, file, open } = data.review;
  const answers = []; // [place, verdict]; a skip has no verdict
  const buttons = [...byId("review").querySelectorAll("[data-key]")];
  let place = 0;
  let folder = null;
  let advice = "";

  const accepted = (relation) => (same.includes(relation) ? relation : same[0]);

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
    while (place < pairs.length && decisions.get(pairs[place][0], pairs[place][1])) place++;
    for (const x of buttons) x.disabled = x.dataset.key === "u" ? !answers.length : place === pairs.length;
    if (place === pairs.length) {
      byId("review-retype").textContent = "";
      byId("review-uses").replaceChildren();
      const more = open > pairs.length ? " Save, and run again for more." : "";
      return byId("review-pair").replaceChildren(element("p", {}, "No pair is left to ask." + more));
    }
    const [word, other, relation, confidence] = pairs[place];
    const [first, second] = [word, other].map((x) => element("b", { lang: data.language }, x));
    byId("review-pair").replaceChildren(
      element("p", { className: "question" }, "Do ", first, " and ", second, " mean the same?"),
      element("p", { className: "note" },
        `Pair ${thousands(place + 1)} of ${thousands(open)} · The chance that they do: ${confidence}% · The run’s guess: ${relation}`),
    );
    byId("review-uses").replaceChildren(uses(word), uses(other));
    byId("review-accepted").textContent = accepted(relation);
    byId("review-retype").textContent = `Or say what “${other}” is to “${word}”:`;
  }

  function showAll() {
    const count = decisions.unsaved();
    const state = count ? `Changes not yet in ${file}: ${count}.` : folder ? `Saved in ${folder.name}/${file}.` : "";
    byId("review-state").textContent = `${state} ${advice}`.trim();
    showPair();
  }

  async function save() {
    showAll();
    if (!folder) return;
    try {
      await decisions.saveIn(folder);
    } catch (error) {
      [folder, advice] = [null, `Not saved: ${error.message} Choose again, or download.`];
    }
    showAll();
  }

  function press({ key, verdict }) {
    if (key === "u") {
      const [earlier, given] = answers.pop();
      place = earlier;
      if (given) decisions.change(pairs[place][0], pairs[place][1], given, null);
      byId("review-last").textContent = "Undone.";
    } else {
      const [word, other, relation] = pairs[place];
      const given = key === "y" ? accepted(relation) : verdict;
      answers.push([place++, given && decisions.change(word, other, null, given) && given]);
      byId("review-last").textContent = `${word} / ${other}: ${decisions.get(word, other) ?? "skipped"}`;
    }
    byId("review").focus({ preventScroll: true }); // a button that is now disabled would hear no keys
    save();
  }

  for (const button of buttons) button.addEventListener("click", () => press(button.dataset));
  byId("review").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const button = buttons.find((x) => x.dataset.key === event.key.toLowerCase());
    if (button) event.preventDefault();
    button?.click();
  });
  byId("review-folder").hidden = !window.showDirectoryPicker;
  byId("review-folder").addEventListener("click", async () => {
    try {
      // The dialog for saving a file would empty it before it could be read.
      [folder, advice] = [await showDirectoryPicker({ mode: "readwrite" }), ""];
    } catch (error) {
      if (error.name !== "AbortError") advice = `Not saved: ${error.message}`;
    }
    save();
  });
  byId("review-download").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([decisions.download()], { type: "text/tab-separated-values" }));
    element("a", { href, download: file }).click();
    advice = "Add the download to your project with: lexloom review --merge FILE";
    showAll();
  });
  showAll();
}
