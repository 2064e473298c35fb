"""Users, workspaces, sessions and API keys."""
