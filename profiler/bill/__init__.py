"""Divides what providers charged into parts, and works out what other habits would have saved."""
