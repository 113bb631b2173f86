"""Reviewing an adjective: its senses as plain values, the edits, and the rules that advise."""
