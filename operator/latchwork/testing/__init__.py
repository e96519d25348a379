"""Runs workflows in memory, on virtual time, through the operator's own engine and controller."""

from latchwork.testing.sandbox import Sandbox

__all__ = ["Sandbox"]
