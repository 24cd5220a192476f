// Why the thesaurus lacks a word.
function inPlainWords(reason) {
  const kind = reason.match(/^part of speech: (.*)/)?.[1];
  const taken = data.kinds.length ? `this run took only ${data.kinds.map((x) => `${x}s`).join(" and ")}` : "this run did not take those";
  if (kind) return `it counts as ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}, and ${taken} (the setting vocabulary.pos)`;
  return {
    "mostly a name": "it is mostly a name",
    "mostly another part of speech": `it is mostly of another part of speech, and ${taken}`,
    "no part of speech": "its part of speech is not known",
    "not in WordNet": "it is not in WordNet, from which this run took its words (the setting vocabulary.source)",
    "not listed": "it is not in your list of words",
    "in vocabulary.exclude": "you excluded it (the setting vocabulary.exclude)",
    "beyond vocabulary.size": "the run kept only commoner words (the setting vocabulary.size)",
  }[reason] ?? reason;
}

function leftOut(text, hasEntry) {
  const lower = text.toLowerCase();
  const tests = [(word) => word === text, (word) => word === lower, (_, forms) => !hasEntry && forms.includes(lower)];
  for (const fits of tests) {
    for (const [reason, { words, frequency, forms }] of Object.entries(data.leftOut)) {
      const place = words.findIndex((word, n) => fits(word, forms[n]));
      if (place >= 0) return { reason, word: words[place], frequency: frequency[place], isForm: fits === tests.at(-1) };
    }
  }
}

function whyNot(text, hasEntry) {
  const { reason, word, frequency, isForm } = leftOut(text, hasEntry) ?? {};
  if (reason) {
    return `“${text}”${isForm ? ` is a form of “${word}”, which` : ""} occurs ${counted(frequency, "time")}, but was left out of the thesaurus: `
      + `${inPlainWords(reason)}. To include it, list it in a file and name that in vocabulary.words.`;
  }
  return !hasEntry && `The thesaurus has no words that occur in fewer than ${counted(data.fewest, "sentence")} of the corpus, `
    + "and no words of grammar, numbers or symbols. A spelling with full stops is read as several words. If this is an inflected form, try its base form.";
}

absences.push({ branch: "thesaurus", why: whyNot, knows: leftOut });
