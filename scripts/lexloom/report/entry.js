// A word's entry. Each branch's script adds its parts, and its reasons for lacking a word.
const entryParts = []; // {branch, name, title, order, draw(data, word, address)}
const absences = []; // {branch, why(text, hasEntry), knows(text)}

const wordLinks = (words) => joined(words.map((word) => wordLink(word, "")));
const offer = (text, words) => words.length > 0 && element("p", { className: "offer" }, small(`${text} `), wordLinks(words));

function reasons(text, parts) {
  const lacking = absences.filter(({ branch }) => !parts?.[branch]);
  return present(lacking.map(({ why }) => why(text, Boolean(parts)))).map((x) => element("p", { className: "absence" }, x));
}

function noEntry(typed) {
  const starting = dictionary.starting(typed, 12);
  return [
    element("h1", { className: "missing" }, `No entry for “${typed}”`),
    offer("Words that start so:", starting),
    !absences.some(({ knows }) => knows?.(typed)) && offer("Close spellings:", dictionary.close(typed, 6).filter((word) => !starting.includes(word))),
    reasons(typed),
  ];
}

// The part that the address names comes first, so that it is in view with the headword.
async function drawParts(word, parts, address) {
  const place = ({ name, order }) => (name === address.get("part") ? 0 : order);
  const sections = entryParts.toSorted((a, b) => place(a) - place(b)).map(async ({ branch, name, title, draw }) => {
    const drawn = present(await Promise.all((parts[branch] ?? []).map((part) => draw(part, word, address))));
    const heading = element("h2", { tabIndex: -1 }, title);
    return drawn.length > 0 && element("section", { id: `entry-${name}`, className: "part" }, heading, element("div", {}, drawn));
  });
  return present(await Promise.all(sections));
}

function contents(sections) {
  const button = ({ firstChild: heading }) =>
    element("button", { className: "link", type: "button", onclick: () => (heading.scrollIntoView(), heading.focus()) }, heading.textContent);
  return sections.length > 2 && element("p", { className: "contents" }, sections.map(button));
}

async function drawEntry(typed, address, isTyping) {
  const [word, ...others] = new Set([...(address.has("name") && dictionary.has(typed) ? [typed] : []), ...dictionary.find(typed)]);
  if (word === undefined) return { title: `No entry for “${typed}”`, nodes: noEntry(typed) };
  const { pos, frequency, counted: scope, forms = [], language = "", parts } = await dictionary.entry(word);
  const otherForms = forms.filter((form) => form.toLowerCase() !== word.toLowerCase()).slice(0, 8);
  const facts = [
    pos && element("i", {}, pos),
    otherForms.length > 0 && element("span", { lang: language }, otherForms.join(", ")),
    frequency && `${counted(frequency, "occurrence")} ${scope}`,
  ];
  const sections = await drawParts(word, parts, address);
  const nodes = [
    isTyping && offer("Or:", dictionary.starting(typed, 9).filter((other) => other !== word)),
    element("div", { className: "head" },
      element("h1", { className: "headword", lang: language, dir: "auto" }, word),
      note(joined(present(facts), " · "))),
    offer("See also", others),
    contents(sections),
    sections,
    reasons(word, parts),
    element("div", { className: "around" }, offer("In alphabetical order:", dictionary.around(word, 3))),
  ];
  return { title: word, nodes };
}
