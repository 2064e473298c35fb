"""Tables and indexes that models cannot describe. Each module's `ensure` runs after migrating."""
