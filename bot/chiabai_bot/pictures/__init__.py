"""Pictures. Handlers build the descriptions in `scenes`; a worker draws them later."""
