"""Mậu binh: thirteen cards in three rows."""

from chiabai_engine.maubinh.rules import Rules, Wheel

__all__ = ["Rules", "Wheel"]
