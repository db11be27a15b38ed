"""Live tables. A move takes a table and returns a new one. Not public API."""
