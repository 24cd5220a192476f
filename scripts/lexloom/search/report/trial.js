// The view "Try a query".
{
  const [box, drawn] = [byId("trial-query"), byId("trial-result")];
  let latest = 0;

  function firstPage(title, documents, others) {
    const word = ([text, role]) => (role ? element(role === "typed" ? "b" : "mark", {}, text) : text);
    const item = ([number, name, words]) => element("li", {},
      element("p", { className: "quotation" }, joined(words.map(word), " "),
        element("small", { className: "source" }, !others.some(([other]) => other === number) && element("b", {}, "only here · "), name)));
    return element("div", {}, element("h2", {}, title), documents.length ? element("ol", {}, documents.map(item)) : note("Nothing is found."));
  }

  // After the user's own answer the table stays, so that a rejected rule can be restored.
  async function tryQuery({ keepsRules = false } = {}) {
    const request = ++latest;
    drawn.ariaBusy = true;
    try {
      const { rules, before, after } = await server.ask("search/try_query", { query: box.value });
      if (request !== latest) return;
      const rows = rules.map(([word, other, kind, value, headword]) => ({ word, other, kind, value, headword, sign: "→" }));
      if (!keepsRules) byId("trial-rules").replaceChildren(...(rows.length ? pairTable(rows, [KIND, valueColumn("Weight")]) : [note("No rule changes this query.")]));
      byId("trial-pages").replaceChildren(firstPage("Without the rules", before, after), firstPage("With them", after, before));
      drawn.hidden = false;
      forgive("trial");
    } catch (error) {
      complain(error.message, "trial");
    }
    drawn.ariaBusy = null;
  }

  byId("trial-form").addEventListener("submit", (event) => (event.preventDefault(), tryQuery()));
  byId("trial").addEventListener("shown", () => {
    if (drawn.hidden) server.ask("search/try_query", { query: "" }).catch(() => {}); // it loads the index while the user types
    else tryQuery();
  });
  addEventListener("decided", ({ detail }) => byId("trial").hidden || drawn.hidden || tryQuery({ keepsRules: detail.isOwn }));
}
