"""The terminal: one group chat, for people and for scripts."""
