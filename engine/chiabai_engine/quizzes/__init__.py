"""Questions that write themselves, and a group quiz's transitions. Not public API."""
