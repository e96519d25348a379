"""Stream's former home."""

from latchwork.controller.streams import Stream

__all__ = ["Stream"]
