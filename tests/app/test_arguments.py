import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Usage: racedsl COMMAND"),
        ("chek pig", 'did you mean "check"?'),
        ("check pig --jsn", 'did you mean "--json"?'),
        ("check", "missing argument 'GAME'"),
        ("play pig rally", 'I didn\'t expect "rally"'),
        ("play pig --seed", "'--seed' requires an argument"),
        ("simulate pig --csv --json", 'missing before "--json"'),
        ("check pig -json", 'no option -json\n  = did you mean "--json"?'),
        ("play pig --seed x", '"x" is not a whole number'),
        ("simulate pig --jobs 257", "from 1 to 256"),
    ],
)
def test_wrong_usage_is_explained(racedsl, line, said):
    run = racedsl(*line.split())
    assert (run.status, run.out) == (2, "")
    assert said in run.err


def test_every_command_has_help(racedsl):
    listed = racedsl("--help").out.partition("Commands:")[2].splitlines()
    names = [line.split()[0] for line in listed if line.startswith("  ") and line[2] != " "]
    assert len(names) == 12
    for name in names:
        run = racedsl(name, "--help")
        assert (run.status, run.out.split()[:3]) == (0, ["Usage:", "racedsl", name])
        assert "<" not in run.out, "it shows a Python type"


def test_an_option_may_stand_between_games(racedsl):
    assert racedsl("check", "pig", "--json", "pig").out.count('"title"') == 2


def test_a_minus_in_dice_is_no_option(racedsl):
    assert "reaches -1" in racedsl("odds", "d6", "-2d4kh1", "-2", "--tn", "-1").out
