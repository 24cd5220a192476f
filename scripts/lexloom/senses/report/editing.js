// The controls that edit an entry. Each edit is rows in the file of edits, and undoing it deletes them.
let isEditing = false; // it holds from word to word
const made = []; // the rows of each of this page's edits
const unsaved = new Map(); // typed text outlives a redrawing of its entry

function editor(entry, act, redraw) {
  const button = (name, text, onclick, more) =>
    element("button", { type: "button", name, onclick: (event) => event.detail < 2 && onclick(), ...more }, text);
  const isInFile = (row) => entry.edits.some((other) => JSON.stringify(other) === JSON.stringify(row));
  const last = made.map((rows) => rows.filter(isInFile)).findLast((rows) => rows.length);
  const saved = (what) => tell(`${what} Saved in ${entry.file}.`);

  const edit = (action, chosen, value, onDone) => act("edit", { version: entry.version, action, chosen, value }, "Not saved.", ({ added }) => {
    made.push(added);
    onDone?.();
    saved("The entry is edited.");
    return ["merge", "drop"].includes(action) ? "undo" : undefined; // its button is now another sense's
  });
  const undo = (rows) => act("undo", { rows }, "Not undone.", () => saved("The edit is undone."));

  // A choice of senses, and the button that acts on it.
  function towards(name, label, senses, onChosen) {
    const brief = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);
    const select = element("select", { name: `${name}-to`, ariaLabel: label }, senses.map((x) => new Option(`${x.sense}. ${brief(x.heading)}`, x.sense)));
    return senses.length > 0 && element("span", { className: "towards" }, button(name, label, () => onChosen(select.value)), select);
  }

  function textField(action, title, number, text) {
    const key = [action, entry.lines.find(([sense]) => sense === number)].join("\t");
    const name = `${action}-${number}`;
    const field = element("input", { type: "text", name, lang, autocomplete: "off", value: unsaved.get(key) ?? text, oninput: () => unsaved.set(key, field.value) });
    const onsubmit = (event) => (event.preventDefault(), edit(action, [number], field.value, () => unsaved.delete(key)));
    return element("form", { onsubmit }, element("label", {}, small(title), field), element("button", { name: `${name}-save` }, "Save"));
  }

  const boxes = [];
  const chosen = () => boxes.filter((box) => box.checked).map((box) => Number(box.value));
  const count = element("b", {});
  const forLines = element("div", { className: "controls for-lines", role: "group", ariaLabel: "With the ticked lines", hidden: true }, count,
    button("split", "Split off as a new sense", () => edit("split", chosen())),
    button("examples", "Use as examples", () => edit("examples", chosen())),
    entry.senses.length > 1 && towards("move", "Move to", entry.senses, (to) => edit("move", chosen(), to)));

  function line([own, before, form, after, source], place) {
    const box = element("input", { type: "checkbox", name: `line-${place + 1}`, value: place + 1, tabIndex: entry.lines[place - 1]?.[0] === own ? -1 : 0 });
    box.addEventListener("change", () => {
      tell(""); // it would cover the buttons
      forLines.hidden = !chosen().length;
      count.textContent = counted(chosen().length, "line");
      const target = forLines.querySelector("select");
      if (target?.value === String(own)) target.selectedIndex = own === 1 ? 1 : 0;
      box.closest("ol").after(forLines); // so that Tab reaches it
    });
    boxes.push(box);
    const side = (className, text) => element("span", { className }, element("span", {}, text));
    return element("li", {}, element("label", { lang, title: `${before}${form}${after}\n${source}` }, box,
      side("before", before.replace(/^.*?\s(?=.{60,80}$)/s, "…")), element("b", {}, form), side("after", after.replace(/(?<=^.{60,80})\s.*/s, "…"))));
  }

  // A sense's lines are one stop for Tab, and the arrows move among them.
  function step(event) {
    const item = event.target.closest("li")[{ ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key]];
    if (!item) return;
    event.preventDefault();
    event.target.tabIndex = -1;
    Object.assign(item.querySelector("input"), { tabIndex: 0 }).focus();
  }

  function below({ sense, definition, label }) {
    const others = entry.senses.filter((x) => x.sense !== sense);
    return isEditing && element("div", { className: "editor", role: "group", ariaLabel: `Edit sense ${sense}` },
      textField("define", "Definition", sense, definition),
      textField("rename", "Label", sense, label),
      others.length > 0 && element("div", { className: "controls" },
        towards(`merge-${sense}`, "Merge with", others, (other) => edit("merge", [sense, Number(other)])),
        button(`drop-${sense}`, "Drop this sense", () => edit("drop", [sense]))),
      element("ol", { className: "lines", onkeydown: step }, entry.lines.map((use, place) => use[0] === sense && line(use, place))));
  }

  function toggle() {
    isEditing = !isEditing;
    redraw();
    if (isEditing) server.ask("senses/prepare", { word: entry.spelling }).catch(() => {}); // the first edit tells any fault
  }

  const listed = (row, place) => element("li", {},
    button(`undo-${place}`, "Undo", () => undo([row]), { className: "link" }), " ", element("b", {}, row[1]), " ", element("span", { lang }, present(row.slice(2)).join(" → ")));
  return {
    above: element("div", { className: "controls editing" },
      button("editing", isEditing ? "Stop editing" : "Edit the senses", toggle),
      isEditing && button("undo", "Undo", () => undo(last), { disabled: !last }),
      isEditing && small("Tick lines to split them off, to move them, or to make them examples. The arrow keys move among them.")),
    below,
    last: entry.edits.length > 0 && element("details", { open: isEditing },
      element("summary", {}, `Its ${counted(entry.edits.length, "edit")} in ${entry.file}`), element("ol", { className: "edits" }, entry.edits.map(listed))),
  };
}
