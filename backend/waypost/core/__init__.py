"""Pure rules and records. Nothing here imports a framework or does I/O."""
