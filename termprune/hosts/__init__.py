"""What termprune knows about each agent: its folders, tools, limits, payloads and settings."""
