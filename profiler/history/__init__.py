"""Reads the histories that agents keep into the call log."""

from profiler.history.importer import find_histories, import_histories

__all__ = ["find_histories", "import_histories"]
