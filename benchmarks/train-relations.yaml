# Trains the weights in resources/relations/, whose README is their card.
corpus: [../shared/data/wikipedia]
output: results/train-relations
vocabulary:
  pos: [noun, verb, adjective, adverb]
  exclude: resources/relations/held-out.txt
contexts: {min: 7}
encoder: {precision: int8}
thesaurus:
  methods: [best]
  relations:
    weights: train
    second_opinion: true
    lexicon: none
    leave_out:
      - ../shared/data/relations/antsynnet/adjective-pairs.test
      - ../shared/data/relations/antsynnet/noun-pairs.test
      - ../shared/data/relations/antsynnet/verb-pairs.test
      - ../shared/data/relations/lexnet/BLESS/test.tsv
      - ../shared/data/relations/lexnet/EVALution/test.tsv
