from typer.testing import CliRunner

from huwic_site.cli import app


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


def test_an_empty_export_says_why(typed_inventory):
    result = CliRunner().invoke(app, ["inventory", "export", typed_inventory.name])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "--format json" in result.stderr
