"""What moved between two runs: entries and their senses."""
