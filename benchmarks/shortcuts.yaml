# What int8 and shared sampling cost in accuracy, on the main benchmark's words.
corpus: [../shared/data/wikipedia]
output: results/shortcuts
contexts: {min: 20, max: 10}
thesaurus:
  variants:
    int8: {method: avg, encoder: {precision: int8, keep_layers: [3, 5]}}
    # At layer 3, which halves the time of encoding twice the text.
    shared: {method: int8, encoder: {layers: [3]}}
    independent: {method: shared, encoder: {keep_layers: []}, contexts: {sampling: independent}}
  methods: [avg, int8, shared, independent]
