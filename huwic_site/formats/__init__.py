"""Where Django's formats for a language are not ours."""
