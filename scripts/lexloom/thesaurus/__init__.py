"""The thesaurus branch (Ferret 2022)."""
