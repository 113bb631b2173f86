"""What users would take instead."""
