"""Training the sense space on uses that are tagged with WordNet's senses."""
