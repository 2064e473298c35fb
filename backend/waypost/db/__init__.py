"""Models, migrations and SQL. SQLite and PostgreSQL differ only in here."""
