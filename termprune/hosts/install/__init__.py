"""Adds termprune to a host's settings, and takes it out again."""
