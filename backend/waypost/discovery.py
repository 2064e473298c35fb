"""Finding a folder's routes, commands, jobs or GraphQL types, so that adding a file is all it takes."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any


def discover(package: str, name: str) -> list[Any]:
    """The value called `name` in each of the package's modules that has one, in their names' order."""
    modules = [
        import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__)
    ]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
