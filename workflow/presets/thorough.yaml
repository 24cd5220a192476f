# The most accurate thesaurus: more uses of each word, and a second opinion from two more models.
contexts: {max: 10}
thesaurus: {methods: [best], relations: {second_opinion: true}}
