def test_commands(huwic, demo_run, tmp_path):
    made = huwic("inventory", "create", "one", "--run", "first", "--accept-passing", "--json")
    path = tmp_path / "one.txt"
    path.write_text(huwic("inventory", "export", "one"))
    again = huwic("inventory", "import", "two", str(path), "--accept", "--json")
    assert again["adjectives"] == made["after_rules"] >= 12
    assert huwic("inventory", "export", "two") == path.read_text()
    assert (
        huwic("inventory", "merge", "one", "--run", "first", "--preview", "--json")["senses"] == 0
    )
    assert huwic("inventory", "list").splitlines()[1].startswith("two ")
