// Asking the server, and hearing from it what has changed in the project's files.
const server = (() => {
  const seen = { run: {{ served.stamp | tojson }} };
  const listeners = {};
  const troubles = new Map(); // they stand above the page for as long as they last
  let queue = Promise.resolve();

  async function post(action, given = {}) {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(given) };
    const response = await fetch(action, options).catch(() => {
      throw new Error("The server does not answer. Start “lexloom serve” again, and open the address that it prints.");
    });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  const ask = async (action, given) => (await post(action, given)).json();

  // One at a time, so that old news never overtakes a later change.
  function inTurn(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  function report(name, trouble) {
    if (troubles.get(name) === trouble) return;
    troubles.set(name, trouble);
    byId("troubles").replaceChildren(...present([...troubles.values()]).map((text) => element("p", { className: "banner" }, text)));
  }

  async function hear() {
    try {
      const { isOutdated, news } = await ask("news", seen);
      report("server", isOutdated && "A new run has finished. Reload the page to see it.");
      for (const [name, { stamp, state, fault }] of Object.entries(news)) {
        report(name, fault);
        if (!fault) listeners[name](state);
        seen[name] = stamp;
      }
    } catch (error) {
      report("server", error.message);
    }
  }

  async function follow() {
    await inTurn(hear);
    setTimeout(follow, 700);
  }

  addEventListener("visibilitychange", () => inTurn(hear));
  return { post, ask, inTurn, hear, follow, on: (name, listener) => (listeners[name] = listener) };
})();
