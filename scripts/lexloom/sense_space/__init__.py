"""A space in which the cosine of two uses says whether they mean the same."""
