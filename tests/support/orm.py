"""Tortoise's settings, for writing and checking migrations. No database is opened."""

from waypost.db import models

CONFIG = {
    "connections": {"default": "sqlite://:memory:"},
    "apps": {"waypost": {"models": models.MODULES, "migrations": "waypost.db.migrations"}},
}
