"""The journal that clicks are written to, and the drain that records them."""
