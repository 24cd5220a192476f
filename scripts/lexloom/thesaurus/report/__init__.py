"""The branch's section of the report."""

FILE_SETTINGS = ("decisions",)  # the page is made again when these files change
