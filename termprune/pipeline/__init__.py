"""The one way that a call takes: store, prune, log. Imports and previews replay it."""
