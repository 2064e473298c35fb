"""Telling other programs what happens to links."""
