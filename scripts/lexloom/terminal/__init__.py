"""What commands and stages share of the terminal: options, layout, progress."""
