// The index of all words, and their entries, which dictionary.py packs.
const dictionary = (() => {
  const { words, frequency, forms, names, block } = JSON.parse(byId("index").textContent);
  const blocks = document.querySelectorAll("script.block");
  const blocksRead = new Map();
  const numbers = new Map(words.map((word, number) => [word, number]));
  const isName = Set.prototype.has.bind(new Set(names));
  const packed = words.length;
  const added = new Map(); // by word: the parts that only the server has
  const commonest = [...numbers.values()].sort((a, b) => frequency[b] - frequency[a]);
  const lower = words.map((word) => word.toLowerCase());
  const bySpelling = new Map(); // from a form, or a word in lower case, to its words, the commonest first
  const note = (text, number) => (bySpelling.get(text) ?? bySpelling.set(text, []).get(text)).push(words[number]);
  for (const number of commonest) for (const form of forms[number]) note(form, number);
  for (const number of commonest) if (lower[number] !== words[number]) note(lower[number], number);

  function add(word, itsForms, parts) {
    if (!numbers.has(word)) {
      numbers.set(word, words.push(word) - 1);
      commonest.push(lower.push(word.toLowerCase()) - 1);
    }
    if (!added.has(word)) for (const form of [...itsForms, word.toLowerCase()]) note(form, numbers.get(word));
    added.set(word, parts);
  }

  // The words that a text may stand for, the likeliest first. Turkish has its own small I.
  function find(text) {
    const cases = [text, text.toLowerCase(), text.toLocaleLowerCase("tr")];
    const spellings = cases.flatMap((x) => [x, x.replaceAll("’", "'"), x.replaceAll("'", "’")]);
    return [...new Set(spellings.flatMap((x) => [...(numbers.has(x) ? [x] : []), ...(bySpelling.get(x) ?? [])]))].sort((a, b) => isName(a) - isName(b));
  }

  function starting(text, most) {
    const start = text.toLowerCase();
    return commonest.filter((n) => lower[n].startsWith(start)).slice(0, most).map((n) => words[n]);
  }

  // Two letters swapped, or else one wrong, missing or too many.
  function slip(text, word) {
    if (Math.abs(text.length - word.length) > 1) return 0;
    let [start, end] = [0, 0];
    while (start < text.length && text[start] === word[start]) start++;
    while (start + end < Math.min(text.length, word.length) && text.at(-1 - end) === word.at(-1 - end)) end++;
    const [typed, meant] = [text, word].map((x) => x.slice(start, x.length - end));
    return typed.length === 2 && meant === typed[1] + typed[0] ? 3 : 2 * (Math.max(typed.length, meant.length) === 1);
  }

  // Slips first; then by the pairs of letters that they share, whatever their accents.
  const pairsOfAll = [];
  function close(text, most) {
    const bare = (word) => word.normalize("NFD").replace(/\p{M}/gu, "");
    const pairs = (word) => [...`${bare(word)}$`].map((letter, n, all) => (all[n - 1] ?? "^") + letter);
    const wanted = new Set(pairs(text.toLowerCase()));
    const shared = (found) => (2 * found.filter((pair) => wanted.has(pair)).length) / (found.length + wanted.size);
    const likeness = (n) => slip(text.toLowerCase(), lower[n]) || shared((pairsOfAll[n] ??= pairs(lower[n])));
    const alike = commonest.map((n) => [words[n], likeness(n)]).filter(([, value]) => value >= 0.55);
    return alike.sort((a, b) => b[1] - a[1]).slice(0, most).map(([word]) => word);
  }

  async function entry(word) {
    if (numbers.get(word) >= packed) return { parts: added.get(word) };
    const [number, place] = [Math.floor(numbers.get(word) / block), numbers.get(word) % block];
    if (!blocksRead.has(number)) blocksRead.set(number, unpacked(blocks[number].textContent));
    const found = (await blocksRead.get(number))[place];
    return { ...found, parts: { ...added.get(word), ...found.parts } };
  }

  return {
    add,
    isName,
    find,
    starting,
    close,
    entry,
    has: (word) => numbers.has(word),
    around: (word, side) => (numbers.get(word) < packed ? words.slice(Math.max(numbers.get(word) - side, 0), Math.min(numbers.get(word) + side + 1, packed)) : []),
    random: () => words[Math.floor(Math.random() * words.length)],
  };
})();
