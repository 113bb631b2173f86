"""The API, each module with its own `urls`."""
