// The served page keeps nothing itself.
const keeper = {
  done: `Saved in ${review.file}.`,
  inTurn: server.inTurn,
  hear: server.hear,
  save: (word, other, old, verdict) => server.ask("review/decide", { word, other, old, new: verdict }),
  exported: (branch) => server.ask("review/exported", { branch }),
};
server.on("review", decisions.replace);
