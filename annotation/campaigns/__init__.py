"""What every task shares: people, items, slots, answers, guidelines, and who sees what."""
