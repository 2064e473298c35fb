"""Bans, the blocklist of destinations, and reports of abuse."""
