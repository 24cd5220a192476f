"""The report: one offline page, with a section for each branch that has been run."""
