# Trains resources/synonyms/multilingual.safetensors; the README there is its card.
output: results/train-multilingual
encoder: {precision: int8}
thesaurus:
  methods: [best-vectors]
  space:
    weights: train
    model: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
    revision: 4328cf26390c98c5e3c738b4460a05b95f4911f5
  training: {semcor: ../shared/data/senses/semcor.jsonl.gz, layers: [6, 7, 8]}
