"""One vector a word: files, transforms and nearest neighbours."""
