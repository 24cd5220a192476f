"""Ways to cluster a word's uses, one a file.

Each has `senses(vectors, options, chances)`, which gives a number to each row: uses with one number
are one sense. The options are those of the `Section` that is named like the file, and the chances
are each use's, of each of the dictionary's senses.
"""
