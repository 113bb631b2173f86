"""Long work as rows: a plan, parts and a finish, drained by a command or by workers."""
