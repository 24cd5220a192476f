# The German figures of docs/languages.md.
corpus: [../shared/data/languages/de/bundestag19.txt.gz]
language: de
output: results/german
vocabulary: {size: 3000}
thesaurus:
  gold: ../shared/data/languages/de/openthesaurus.txt.gz
  methods: [best, best-vectors, avg, german-bert, fasttext]
  variants:
    german-bert: {method: avg, encoder: {model: google-bert/bert-base-german-cased}}
