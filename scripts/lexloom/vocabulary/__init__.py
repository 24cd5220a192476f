"""Finding, counting and choosing the words of a corpus."""
