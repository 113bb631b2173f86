"""The private PostgreSQL and Redis that run when no others are named."""
