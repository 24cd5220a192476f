"""The page with a section for each branch that has run: as one offline file, or served."""
