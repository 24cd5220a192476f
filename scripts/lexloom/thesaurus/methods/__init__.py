"""Ways to a thesaurus, one a file.

Most have `word_vector(tokens)`, from one word's token vectors, or `word_vectors(tokens, ...)`, from
all words'. One that needs other stages has `plan(steps, recipe)`. A `Section` is its settings.
"""
