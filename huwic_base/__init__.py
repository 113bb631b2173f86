"""What both apps stand on: accounts, jobs, errors, progress and tables."""
