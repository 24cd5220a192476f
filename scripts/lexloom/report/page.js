// What the sections share. Corpus text only ever enters the page as text nodes.
const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function concordance(examples) {
  const lines = examples.map(([left, form, right, source]) =>
    element(
      "div",
      { className: "line", title: source },
      element("span", { className: "left" }, element("span", {}, left)),
      element("b", {}, form),
      element("span", { className: "right" }, right),
    ),
  );
  return element("div", { className: "concordance" }, ...lines);
}
