// A word's place on scales between opposites.
const lang = data.language;

function scale([left, right, value], longest) {
  const pole = ([word], side, isNear) => element("span", { className: `pole ${side}${isNear ? " near" : ""}`, lang }, word);
  const meaning = ([, definition], side) => element("small", { className: side, lang }, definition);
  const length = (50 * Math.abs(value)) / longest;
  const bar = element("i", { style: `width: ${length}%; margin-left: ${value < 0 ? 50 - length : 50}%` });
  return element("div", { className: "scale" },
    pole(left, "left", value < 0),
    element("span", { className: "track" }, bar, small(`${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`)),
    pole(right, "right", value > 0),
    meaning(left, "left"),
    meaning(right, "right"));
}

function profiles(sentences, view, place, longest, isLinked) {
  const figure = ({ word, text: [before, form, after], [view]: scales }) => {
    const marked = isLinked ? element("a", { href: addressOf(word, { part: "polar" }) }, form) : form;
    const caption = element("figcaption", { className: "quotation", lang }, before, element("b", {}, marked), after);
    return element("figure", { className: "profile" }, caption,
      scales[place].length ? scales[place].map((row) => scale(row, longest)) : note("No scale stands out."));
  };
  return element("div", { className: "profiles" }, sentences.map(figure));
}

// All bars that are shown together have one scale.
function drawn(sentences, method, isLinked) {
  const place = data.methods.indexOf(method);
  const values = sentences.flatMap(({ profile, contrast }) => [...profile[place], ...contrast[place]]).map(([, , value]) => Math.abs(value));
  const longest = Math.max(...values) || 1;
  const contrasted = sentences.filter(({ contrast }) => contrast[place].length);
  const unit = data.standardised[place]
    ? "A figure counts standard deviations from the average word, which lies on the middle line. Beyond 2 is far out."
    : "This method’s figures have no unit: compare them only with each other. The middle line is zero.";
  return [
    note(`Each bar points to the end that the word leans to, on the scales that stand out for it, the strongest first. ${unit}`),
    profiles(sentences, "profile", place, longest, isLinked),
    contrasted.length > 1 && element("details", {},
      element("summary", {}, `The scales on which “${contrasted[0].text.join("")}” and “${contrasted[1].text.join("")}” differ most`),
      profiles(contrasted, "contrast", place, longest, isLinked)),
  ];
}

const draw = (sentences, _, address) => byMethod("polar", data.methods, (method) => drawn(sentences, method, false), address);
entryParts.push({ branch: "polar", name: "polar", title: "Between opposites", order: 6, draw });
absences.push({ branch: "polar", why: (_, hasEntry) => !hasEntry && "It has no profile, as no sentence in the setting polar.sentences marks it." });

const others = data.words.filter((word) => !data.samples.some((sample) => sample.word === word));
byId("polar-samples").append(...present([
  byMethod("polar", data.methods, (method) => drawn(data.samples, method, true)),
  others.length > 0 && element("p", { className: "offer" }, small("Also profiled: "), joined(others.map((word) => wordLink(word, lang, { part: "polar" })))),
]));
