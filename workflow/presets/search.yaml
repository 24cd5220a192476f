# Synonyms for a search engine: all frequent words and two-word terms of your own documents.
# Run, then: lexloom export solr --out synonyms.txt
vocabulary: {source: corpus, collocations: true, abbreviations: true}
contexts: {min: 5}
thesaurus: {methods: [best], gold: none, antonyms: wordnet}
report: {sentences: false}
