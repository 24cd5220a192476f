# What int8 and shared sampling cost in accuracy, on the main benchmark's words.
corpus: [../shared/data/wikipedia]
output: results/shortcuts
contexts: {min: 20, max: 10}
thesaurus:
  baseline: int8
  variants:
    int8: {method: avg, encoder: {precision: int8}}
    independent: {method: int8, contexts: {sampling: independent}}
  methods: [avg, int8, independent]
