// The served page asks the server for each entry, so it shows the edits as the file has them now.
let versionOf = () => null;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// Asks for something that may need the model, and shows in `node` how far that is.
async function patiently(node, action, given) {
  const asking = server.ask(`senses/${action}`, given);
  const isDone = asking.then(() => true, () => true);
  const bar = element("progress", { ariaLabel: "The model’s progress" });
  const line = element("span", { className: "note progress", role: "status" }, bar, " The model is reading the word’s uses.");
  (async () => {
    while (!(await Promise.race([isDone, pause(250)]))) {
      if (!line.parentNode) node.prepend(line);
      const share = await server.ask("senses/progress").catch(() => null);
      share === null ? bar.removeAttribute("value") : (bar.value = share);
    }
    line.remove();
  })();
  return asking.finally(() => line.remove());
}

function opener(spelling, beside, text = beside) {
  const button = element("button", { type: "button", className: text === beside ? "link word" : "link", lang, ariaExpanded: false }, text);
  const panel = element("div", { className: "opened" });
  button.addEventListener("click", async () => {
    button.ariaExpanded = button.ariaExpanded !== "true";
    if (button.ariaExpanded === "false") return panel.remove();
    (button.closest("dd") ?? button.parentNode).append(panel);
    try {
      const found = await patiently(panel, "lines", { word: spelling, beside });
      const own = Number(button.closest(".sense")?.dataset.sense);
      const line = ([sense, ...use]) => element("li", {}, quotation(use, lang), own && sense !== own && small(sense ? `in sense ${sense}` : "in no sense of the entry"));
      found.sort((a, b) => (b[0] === own) - (a[0] === own));
      panel.replaceChildren(note(`${counted(found.length, "line")} with `, wordLink(beside, lang), "."), ...growing(element("ul", {}), found, line, 8));
    } catch (error) {
      panel.replaceChildren(note(error.message));
    }
  });
  return button;
}

async function drawServed({ spelling }, word) {
  const node = element("div", {});
  let [entry, isBusy] = [null, false];
  let tried = versionOf(spelling); // each version is asked for once, even if that fails

  function show(fresh = entry, focused = node.contains(document.activeElement) && document.activeElement.name) {
    const tools = editor((entry = fresh), act, show);
    node.replaceChildren(...present([
      tools.above,
      entry.notices.map((text) => element("p", { className: "banner" }, text)),
      drawSenses(entry, word, { below: tools.below, opener: (...named) => opener(spelling, ...named) }),
      tools.last,
    ]));
    if (focused) (node.querySelector(`[name="${focused}"]:enabled`) ?? node.querySelector("[name=editing]")).focus({ preventScroll: true });
  }

  // The server answers with the entry as it then is. A fault is told, and gives nothing.
  async function act(action, given, failure, onDone) {
    if (isBusy) return complain(`${failure} The entry was still being drafted again.`, spelling);
    node.ariaBusy = isBusy = true;
    const answer = await patiently(node, action, { word: spelling, ...given }).catch((error) => complain(`${failure} ${error.message}`, spelling));
    node.ariaBusy = isBusy = false;
    if (answer) {
      const focused = onDone?.(answer);
      if (action !== "entry" || !entry) forgive(spelling);
      show(answer, focused);
    }
    await server.inTurn(server.hear);
    node.redraw(); // it may have changed again meanwhile
  }

  const load = (onDone) => act("entry", {}, `No entry for “${word}”.`, onDone);
  const loading = load();
  following(node, () => {
    if (isBusy || tried === versionOf(spelling)) return;
    tried = versionOf(spelling);
    if (tried !== entry?.version) load(() => tell(`The entry of “${word}” was changed elsewhere.`));
  });
  await Promise.race([loading, pause(400)]);
  return node;
}

function offerToDraft(text) {
  const button = element("button", { type: "button" }, "Draft its senses from the corpus");
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    const asked = location.hash;
    button.ariaDisabled = true;
    try {
      const { spelling } = await patiently(button.parentNode, "entry", { word: text });
      await server.inTurn(server.hear);
      addWord([spelling, spelling, []]); // even if the cache could not keep it
      forgive("draft");
      if (location.hash === asked) go(addressOf(spelling, { part: "senses" }));
      else tell(`The entry of “${spelling}” is ready.`);
    } catch (error) {
      complain(error.message, "draft");
    }
    button.ariaDisabled = null;
  });
  return ["The run made no entry of its senses. ", button];
}

const addWord = ([word, spelling, forms]) => dictionary.add(word, forms, { senses: [{ spelling }] });
const beyond = {{ section.beyond | tojson }}; // the run's rarer words
beyond.forEach(addWord);
entryParts.push({ branch: "senses", name: "senses", title: "Senses", order: 1, draw: drawServed });
absences.push({ branch: "senses", why: offerToDraft });
server.on("senses", ({ edited, unedited, drafted }) => {
  const versions = new Map(edited);
  versionOf = (word) => versions.get(word) ?? unedited;
  drafted.forEach(addWord);
  byId("senses-drafted").replaceChildren(...present([offer("You have looked up:", drafted.map(([word]) => word))]));
  redrawFollowers(document);
});
