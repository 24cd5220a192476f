"""Reading corpora into sentences."""
