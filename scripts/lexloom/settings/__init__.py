"""The settings: their schema, and reading them from files and the command line."""
