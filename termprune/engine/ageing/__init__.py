"""Decides which old tool results of a conversation to shrink, when, and to what."""
