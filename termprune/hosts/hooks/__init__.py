"""`termprune hook`: one adapter for each host. This runs once for every tool call, so it imports little."""
