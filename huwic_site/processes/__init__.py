"""The web server and the workers, and the supervisor that keeps them running."""
