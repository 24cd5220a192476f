// The lines at the foot of the window. A fault stays until its `subject` succeeds, or it is dismissed.
const faults = new Map();
let fading;

function tell(text) {
  byId("notice").textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (byId("notice").textContent = ""), 8000);
}

function showFaults() {
  const dismiss = element("button", { type: "button", onclick: () => (faults.clear(), showFaults()) }, "Dismiss");
  const latest = [...faults.values()].slice(-3).map((text) => element("span", {}, text));
  byId("fault").replaceChildren(...(faults.size ? present([faults.size > 3 && `${faults.size - 3} earlier faults, and:`, latest, dismiss]) : []));
}

function complain(text, subject) {
  tell("");
  faults.set(subject, text);
  showFaults();
}

const forgive = (subject) => faults.delete(subject) && showFaults();

function offerFile(blob, name) {
  element("a", { href: URL.createObjectURL(blob), download: name }).click();
}
