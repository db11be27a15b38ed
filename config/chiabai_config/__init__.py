"""The host's settings and the text catalogues. Nothing in this package is public API."""
