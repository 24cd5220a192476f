// The address decides what is shown: "#word=car" an entry, and any other the view with that id in it.
const search = byId("search");
const left = new Map(); // by the place in the history: how far it was scrolled, and its entry as it stood
const KEPT_ENTRIES = 30;
const pageTitle = document.title;
let visit; // the present place in the history
let latest = 0; // an entry takes a moment to unpack, and a later one may overtake it
let typing = null; // {text, since}, while the present place is of a word that is being typed

function showView(view, title) {
  for (const other of document.querySelectorAll(".view")) other.hidden = other !== view;
  const isReviewing = view.classList.contains("reviewing");
  if (review) byId("review-bar").hidden = !isReviewing;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = (link.id === "review-link" ? isReviewing : link.hash === `#${view.id}`) ? "page" : null;
  }
  document.title = `${title} – ${pageTitle}`;
  view.dispatchEvent(new Event("shown"));
}

function leave() {
  const entry = byId("entry");
  left.delete(visit);
  left.set(visit, { scrollY, focused: document.activeElement, entry: !entry.hidden && { title: entry.dataset.title, nodes: [...entry.children] } });
  for (const place of [...left.values()].slice(0, -KEPT_ENTRIES)) place.entry = place.focused = null;
}

async function followAddress({ movesFocus = false } = {}) {
  const [request, address] = [++latest, new URLSearchParams(location.hash.slice(1))];
  const typed = tidied(address.get("word") ?? "");
  if (!history.state) history.replaceState(Math.random(), "");
  const before = visit !== history.state && left.get(history.state);
  if (!typing) search.value = typed;
  const named = byId(location.hash.slice(1));
  let target = named?.closest(".view:not(#entry)") ? named : byId("words");
  const { title, nodes } = (typed && (before?.entry || (await drawEntry(typed, address, Boolean(typing))))) || {};
  if (request !== latest) return;
  if (visit !== history.state) leave();
  visit = history.state;
  if (typed) {
    byId("entry").replaceChildren(...present(nodes));
    byId("entry").dataset.title = byId("status").textContent = title;
    if (before?.entry) redrawFollowers(byId("entry"));
    target = byId("entry").querySelector(`[data-sense="${Number(address.get("sense"))}"]`) ?? byId("entry");
  }
  const view = target.closest(".view");
  showView(view, view.dataset.title);
  if (before || target === view) scrollTo(0, before?.scrollY ?? 0);
  else target.scrollIntoView();
  if (typing || !movesFocus) return;
  const heading = target.querySelector("h1, h2, h3") ?? target;
  heading.tabIndex = -1;
  (view.contains(before?.focused ?? null) ? before.focused : heading).focus({ preventScroll: true });
}

// A word takes one place in the history, however many keys it took. It keeps that place once it has been read.
function followTyping() {
  const text = tidied(search.value);
  const wasRead = typing && dictionary.find(typing.text).length && !text.startsWith(typing.text)
    && (performance.now() - typing.since > 1000 || !typing.text.startsWith(text));
  const address = text ? addressOf(text) : "#words";
  if (typing && !wasRead) history.replaceState(history.state, "", address);
  else if (address !== location.hash) history.pushState(null, "", address);
  else return;
  typing = { text, since: performance.now() };
  followAddress();
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => go(location.hash));
// The browser would jump to a link's target before the place that it leaves could be noted.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || isShortcut(event) || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});

function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  typing = null;
  followAddress({ movesFocus: true });
}

if (review) byId("review-link").href = byId("review-bar").querySelector("a").hash;
search.addEventListener("input", followTyping);
byId("search-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (tidied(search.value)) go(addressOf(tidied(search.value)));
});
byId("random").addEventListener("click", () => go(addressOf(dictionary.random() ?? "")));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || isTypedIn(event.target) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
  event.preventDefault();
  search.focus();
  search.select();
});
