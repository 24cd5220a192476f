# The French figures of docs/languages.md. Nothing was chosen on them.
corpus: [../shared/data/languages/fr/eltec-fra.txt.gz]
language: fr
output: results/french
vocabulary: {size: 3000}
thesaurus:
  gold: ../shared/data/languages/fr/wolf.tab.gz
  methods: [best, best-vectors, avg, fasttext]
