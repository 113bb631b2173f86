"""What both apps share: accounts, jobs, errors, progress and file readers."""
