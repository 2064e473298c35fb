"""Users and workspaces, how people and programs sign in, and the audit log."""
