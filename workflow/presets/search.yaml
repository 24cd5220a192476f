# A thesaurus of the frequent words, terms and abbreviations of your documents.
# For a search engine, name its results in search.thesaurus, and then: lexloom run search
vocabulary: {source: corpus, collocations: true, abbreviations: true}
contexts: {min: 5}
thesaurus: {methods: [best], gold: none, antonyms: wordnet}
report: {sentences: false}
