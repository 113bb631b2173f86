"""What the readers and writers of people's files share. Nothing here needs Django."""
