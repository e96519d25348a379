"""Runs the engine on each object, stores its decisions and carries out their effects."""
