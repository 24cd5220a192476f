"""What moved between two runs: words, pairs and lists of neighbours."""
