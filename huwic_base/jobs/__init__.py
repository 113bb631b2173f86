"""Long work as rows: a plan, parts and a finish, done by a command or as Celery tasks."""
