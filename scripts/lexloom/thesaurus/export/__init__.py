"""A thesaurus in the formats of other tools."""
