"""The search branch: weighted rules that make a search engine find more of the right documents."""
