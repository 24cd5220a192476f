# Trains resources/relations/multilingual.safetensors; the README there is its card.
corpus: [../shared/data/wikipedia]
output: results/train-multilingual-relations
vocabulary: {pos: [noun, verb, adjective, adverb], size: 6000}
encoder: {precision: int8}
thesaurus:
  methods: [best]
  space: {weights: resources/synonyms/multilingual.safetensors}
  relations: {weights: train, lexicon: none}
