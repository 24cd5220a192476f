# Trains the English weights in resources/senses/, whose README is their card. For the multilingual
# ones, add: --set senses.space.model=FacebookAI/xlm-roberta-base
output: results/train-senses
encoder: {precision: int8}
senses:
  size: 10
  background: 0
  space: {weights: train}
  training: {semcor: ../shared/data/senses/semcor.jsonl.gz}
