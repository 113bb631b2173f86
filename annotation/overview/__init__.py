"""A campaign's first page: where it stands, and what each person does next."""
