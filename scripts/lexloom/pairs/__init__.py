"""The relations between two words, and what users have decided about them."""
