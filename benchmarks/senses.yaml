# The senses of the 150 commonest nouns of the Wikipedia benchmark, from 50 uses each.
corpus: [../shared/data/wikipedia]
output: results/wikipedia
contexts: {min: 20}
encoder: {precision: int8}
senses: {size: 150}
