from termprune.engine.tools import target_of

__all__ = ["target_of"]
