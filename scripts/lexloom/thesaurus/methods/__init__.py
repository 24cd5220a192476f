"""Ways from token vectors to word vectors. Each module has a `build` function."""
