# Trains the weights in resources/synonyms/, whose README is their card.
output: results/train-encoder
vocabulary: {exclude: resources/relations/held-out.txt}
encoder: {precision: int8}
thesaurus:
  methods: [best-vectors]
  space: {weights: train}
  training: {semcor: ../shared/data/senses/semcor.jsonl.gz}
