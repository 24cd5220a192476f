// The pieces that every part is made of. Corpus text only ever enters the page as text nodes.
const byId = (id) => document.getElementById(id);
const thousands = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;
// Halves go to the even number, as in the texts that Python wrote.
const percent = (share) => `${(share * 100).toLocaleString("en", { maximumFractionDigits: 0, roundingMode: "halfEven" })}%`;
const joined = (nodes, between = ", ") => nodes.flatMap((node, place) => (place ? [between, node] : [node]));
// So that `condition && node` may stand among the children.
const present = (children) => children.flat(Infinity).filter((child) => child);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

// A node that `draw` fills now, and again whenever the project's decisions or edits change.
function following(node, draw) {
  node.classList.add("following");
  (node.redraw = () => draw(node))();
  return node;
}

const redrawFollowers = (root) => root.querySelectorAll(".following").forEach((node) => node.redraw());
const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;
const isTypedIn = (node) => node.matches("textarea, input:not([type=checkbox])");
const tidied = (text) => text.normalize("NFC").trim().replace(/\s+/g, " ");

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const note = (...children) => element("p", { className: "note" }, children);
const small = (...children) => element("small", {}, children);
const addressOf = (word, more) => `#${new URLSearchParams({ word, ...more })}`;

// A link, if the word has an entry. `more` goes into its address.
function wordLink(word, lang, more) {
  const look = { className: "word", lang, dir: "auto" };
  return dictionary.has(word) ? element("a", { ...look, href: addressOf(word, { ...more, ...(dictionary.isName(word) && { name: 1 }) }) }, word) : element("span", look, word);
}

// Adds to `node` what users have decided of its pair, or else `otherwise`.
function withVerdict(word, other, node, otherwise) {
  const mark = node.appendChild(small());
  return following(node, () => {
    const said = (review && decisions.get(word, other)) || otherwise;
    node.classList.toggle("rejected", said === "rejected");
    mark.textContent = said ? `\u00a0${said}` : "";
  });
}

// Rows of a term and what belongs to it. Those with nothing are left out.
function rows(...pairs) {
  const filled = pairs.filter(([, nodes]) => present([nodes]).length);
  const cells = filled.map(([term, nodes]) => [element("dt", {}, term), element("dd", {}, nodes)]);
  return filled.length > 0 && element("dl", { className: "rows" }, cells);
}

function quotation([before, form, after, source], lang) {
  const SIDE = 140;
  const [left, right] = [
    before.length > SIDE + 20 ? before.slice(-SIDE).replace(/^\S{0,20}/, "…") : before,
    after.length > SIDE + 20 ? after.slice(0, SIDE).replace(/\S{0,20}$/, "…") : after,
  ];
  const text = element("span", { className: "text", lang, dir: "auto", tabIndex: -1 }, left, element("b", {}, form), right);
  const more = element("button", { className: "link", type: "button" }, "Show all of it");
  more.addEventListener("click", () => {
    text.replaceChildren(before, element("b", {}, form), after);
    text.focus();
    more.remove();
  });
  const from = element("span", { title: source }, source.length > 50 ? source.replace(/(^| · )(?!\w+:\/\/)[^·]*\/(?=[^/]+\/[^/]+$)/, "$1…/") : source);
  const below = element("small", { className: "source" }, (left !== before || right !== after) && more, from);
  return element("p", { className: "quotation" }, text, below);
}

// A list that starts short, and grows when asked.
function growing(list, items, draw, first, step = 5 * first) {
  const more = element("button", { type: "button" });
  function grow(count) {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + count).map(draw));
    more.hidden = list.children.length === items.length;
    more.textContent = `Show more (${thousands(items.length - list.children.length)} left)`;
    return list.children[shown];
  }
  more.addEventListener("click", () => grow(step).querySelector("a, button")?.focus());
  grow(first);
  return [list, more];
}

// What `draw` makes of a method, below a choice of the others. An entry's address keeps the choice.
function byMethod(branch, methods, draw, address) {
  const select = element("select", {}, methods.map((method) => element("option", { value: method }, method)));
  const drawn = element("div", {});
  const redraw = () => drawn.replaceChildren(...present([draw(select.value)]));
  if (methods.includes(address?.get(branch))) select.value = address.get(branch);
  select.addEventListener("change", () => {
    address?.set(branch, select.value);
    if (address) history.replaceState(history.state, "", `#${address}`);
    redraw();
  });
  redraw();
  return [methods.length > 1 && element("label", { className: "choice" }, "Method ", select), drawn];
}
