"""The `list` and `test` commands."""

from racedsl.diagnostics.problems import Fault
from racedsl_app.commands.options import GamesArgument
from racedsl_app.messages import say, say_wrapped


def list_games() -> None:
    """Describe the games that come with racedsl."""
    from racedsl.files.catalogue import catalogue
    from racedsl.files.locating import BUNDLE

    entries = catalogue()
    width = max(len(entry.name) for entry in entries)
    for heading, example in (("Games", False), ("Examples, short enough to read and copy", True)):
        say(f"{heading}\n")
        for entry in entries:
            if entry.example == example:
                indent = " " * (width + 4)
                say_wrapped(f"{entry.title}, for {entry.teams}", f"  {entry.name:{width}}  ", indent)
                say_wrapped(entry.flavour, indent, indent)
                say()
    say(f"Try: racedsl play {entries[0].name}")
    say(f"For house rules: racedsl new NAME --from {entries[0].name}")
    say(f"Their files are in {BUNDLE}")


def test(games: GamesArgument) -> None:
    """Run the worked examples in games. Those in an optional rule or a course run with it on."""
    from racedsl.check.variants import every_example
    from racedsl.files.loading import read_game
    from racedsl.runners.examples import run_example

    passed = failed = 0
    for game in games:
        for ruleset, example in every_example(read_game(game)):
            try:
                run_example(ruleset, example)
            except Fault as found:
                failed += 1
                say(f"FAILED  {example.name}")
                say(f"{found}\n", err=True)
            else:
                passed += 1
                say(f"ok      {example.name}")
    say(f"{passed} of {passed + failed} examples hold." if passed + failed else "There are no examples.")
    if failed:
        raise SystemExit(1)
