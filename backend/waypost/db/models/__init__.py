"""The tables, one module for each feature. Every module in this folder is loaded."""

from pkgutil import iter_modules

MODULES = [f"{__name__}.{module.name}" for module in iter_modules(__path__)]
