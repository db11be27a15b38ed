"""Running the bot as a service: supervision, logs, health and diagnosis."""
