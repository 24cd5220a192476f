"""What is known about words: lemmas, inflection, WordNet and users' lexicons."""
