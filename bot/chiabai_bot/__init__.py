"""The conversation: reading requests, running commands and composing replies.

It knows no platform and no database. Nothing in this package is public API.
"""
