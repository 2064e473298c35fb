"""Waypost, a self-hosted URL shortener with analytics."""
