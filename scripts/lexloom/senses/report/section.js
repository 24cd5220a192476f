{% include "senses/entry.js" %}

{% if served %}
{% include "senses/editing.js" %}

{% include "senses/served.js" %}

{% else %}
entryParts.push({ branch: "senses", name: "senses", title: "Senses", order: 1, draw: (entry, word) => drawSenses(entry, word) });
absences.push({ branch: "senses", why: () => "This page has no draft entry of its senses. The command “lexloom serve” makes one for any word of the corpus." });
{% endif %}

// The lists on the first page.
function listed([word, labels]) {
  const numbered = labels.slice(0, 4).map((label, place) => [element("b", {}, `${place + 1}\u00a0`), `${label} `]);
  const gloss = element("span", { className: "gloss", lang }, numbered, labels.length > 4 && "…");
  return element("li", {}, wordLink(word, lang), gloss);
}

byId("senses-words").append(...growing(element("ul", { className: "browse" }), data.split, listed, 9, 60));

function gap([word, pos, sense, label, frequency, chance]) {
  const gloss = element("span", { className: "gloss" }, element("b", {}, `${sense}\u00a0`), element("span", { lang }, label), ` (${pos}; about ${counted(frequency, "use")}; ${percent(chance)})`);
  return element("li", {}, wordLink(word, lang, { part: "senses", sense }), gloss);
}

byId("senses-gaps")?.append(...growing(element("ul", { className: "browse" }), data.missing, gap, 6, 60));
