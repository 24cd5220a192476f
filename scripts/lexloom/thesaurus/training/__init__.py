"""Training an encoder whose vectors put synonyms together and siblings apart."""
