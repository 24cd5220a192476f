# DWUG English. Run with the target `change`.
output: results/dwug-en
change:
  data: ../shared/data/change/dwug_en_2.0.1
  variants: {best: {encoder: {precision: int8}}}
