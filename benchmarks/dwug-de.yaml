# DWUG German. Run with the target `change`.
output: results/dwug-de
language: de
change:
  data: ../shared/data/change/dwug_de_2.3.0
  methods: [best]
  variants: {best: {encoder: {precision: int8}}}
