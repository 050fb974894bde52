"""The language server: pruning for editors, views of logged calls, and help with rule files."""
