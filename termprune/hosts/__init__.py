"""The agents that termprune connects to. Each has a folder here, with two things in it.

Its module knows the host's folders, tools, limits and payloads. It is imported for every tool call, so it must stay
light. Its `setup.yaml` lists what `init` adds to the host's files, and what `doctor` says about it.
"""
