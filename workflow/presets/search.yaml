# Synonyms for a search engine: the frequent words, terms and abbreviations of your documents.
# Run, then: lexloom export solr --out synonyms.txt
vocabulary: {source: corpus, collocations: true, abbreviations: true}
contexts: {min: 5}
thesaurus: {methods: [best], gold: none, antonyms: wordnet}
report: {sentences: false}
