import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "usage: racedsl COMMAND"),
        ("chek pig", 'did you mean "check"?'),
        ("check pig --jsn", 'did you mean "--json"?'),
        ("check", "required: GAME"),
        ("play pig rally", 'I didn\'t expect "rally"'),
        ("play pig --seed", "--seed: expected one argument"),
        ("play pig --seed x", '"x" is not a whole number'),
        ("simulate pig --jobs 257", "from 1 to 256"),
    ],
)
def test_wrong_usage_is_explained(racedsl, line, said):
    run = racedsl(*line.split())
    assert (run.status, run.out) == (2, "")
    assert said in run.err


def test_every_command_has_help(racedsl):
    listed = racedsl("--help").out.partition("commands:")[2].splitlines()
    names = [line.split()[0] for line in listed if line.startswith("  ") and line[2] != " "]
    assert len(names) == 12
    for name in names:
        run = racedsl(name, "--help")
        assert (run.status, run.out.split()[:3]) == (0, ["usage:", "racedsl", name])


def test_an_option_may_stand_between_games(racedsl):
    assert racedsl("check", "pig", "--json", "pig").out.count('"title"') == 2


def test_a_minus_in_dice_is_no_option(racedsl):
    assert "reaches -1" in racedsl("odds", "d6", "-1d4", "-2", "--tn", "-1").out
