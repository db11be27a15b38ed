"""The outside: chat platforms, the terminal and the database. None of it is public API."""
