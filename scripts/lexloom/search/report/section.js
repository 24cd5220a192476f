// The rules that a search for a word sets off.
function draw({ rules }, word) {
  const weak = rules.find(([, , , kind]) => kind === data.weak);
  const added = rules.filter((rule) => rule !== weak);
  const kinds = [...new Set(added.map(([, , , kind]) => kind))];
  const weighted = ([, other, weight]) => withVerdict(word, other, element("span", {}, wordLink(other, data.language), small(`\u00a0${weight}`)));
  const reviewed = rules.map(([query, other, value, kind]) => ({ word: query, other, value, kind, headword: word, sign: "→" }));
  return [
    rows(...kinds.map((kind) => [kind, joined(added.filter((rule) => rule[3] === kind).map(weighted))])),
    note(
      added.length > 0 && `A search for “${rules[0][0]}” also looks for these, at these weights. `,
      weak && [`The word itself weighs ${weak[2]}`, withVerdict(word, word, element("span", {})), ", where a word that tells what a document is about weighs 1."]),
    review && pairsToReview(word, reviewed, "Weight"),
  ];
}

entryParts.push({ branch: "search", name: "search", title: "Search rules", order: 5, draw });
absences.push({ branch: "search", why: () => "No search rule changes it." });
{% if served %}{% include "search/trial.js" %}{% endif %}
