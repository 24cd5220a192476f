# Ferret's Table 2 (10 of 50 contexts) and a sweep of layers, on the 1,000 commonest nouns.
corpus: [../shared/data/wikipedia]
output: results/selection
vocabulary: {size: 1000}
contexts: {min: 50, max: 50}
encoder: {precision: int8}
thesaurus:
  baseline: select-random
  variants:
    select:
      method: agg-gen-agg
      sweep: {selection.strategy: [random, uniform, farthest, closest]}
    avg-all-50: {method: avg, selection: {count: null}}
    layer:
      method: avg
      contexts: {max: 10}
      encoder: {keep_layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
      sweep: {encoder.layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    canine:
      method: avg
      contexts: {max: 10}
      encoder: {model: google/canine-c, layers: [1], precision: float32}
  methods: [select, avg, avg-all-50, layer, canine]
  tables:
    table2: [select]
    layers: [layer]
