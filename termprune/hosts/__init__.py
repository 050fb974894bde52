"""The agents that termprune connects to. Each has a folder here, with two things in it.

Its module knows the host's folders, tools, limits and payloads. It is imported for every tool call, so it must stay
light. Its `setup.yaml` lists what `init` adds to the host's files, and what `doctor` says about it.

Hosts load each other's settings, so a new one also needs a line in `hook.agent_of`, which tells their payloads apart.
"""
