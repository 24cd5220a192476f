"""The `lexloom` command."""
