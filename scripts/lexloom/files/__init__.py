"""Text, tables, archives, artifacts and hashes. Nothing here knows of words."""
