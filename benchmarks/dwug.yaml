# DWUG English. For German, the development set, add:
#   --set change.data=../shared/data/change/dwug_de_2.3.0 --set language=de
#   --set output=results/dwug-de --set change.methods=best
output: results/dwug-en
change:
  data: ../shared/data/change/dwug_en_2.0.1
  variants: {best: {method: best-2, encoder: {precision: int8}}}
