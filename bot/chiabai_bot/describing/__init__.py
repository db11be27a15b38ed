"""The words and pictures for what the engine returns, shared by every feature."""
