"""One folder for each language."""
