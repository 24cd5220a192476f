"""The branch's section of the report."""
