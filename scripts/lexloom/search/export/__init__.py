"""The rules in the formats of search engines."""
