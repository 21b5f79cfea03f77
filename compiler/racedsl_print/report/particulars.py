"""What was played: enough to know which test this was, and to run it again."""

from collections.abc import Sequence

from racedsl.diagnostics.problems import listed
from racedsl.model.values import shown
from racedsl.playtest.matches import Match
from racedsl.playtest.studies import Study


def particulars_of(study: Study) -> dict[str, list[str]]:
    ruleset = study.match.ruleset
    optional = [each for each in ruleset.overlays if each.word == "optional rule"]
    particulars = {
        "Teams": _teams(study.match),
        "Course": [ruleset.course.name] if ruleset.course and ruleset.course.name else [],
        "Settings": [
            f"{each.name} = {shown(each.value, each.type)}"
            + f" (usually {shown(each.usual, each.type)})" * (each.value != each.usual)
            for each in ruleset.settings
        ],
        "Optional rules": [each.name for each in optional if each.on] or ["none"] * bool(optional),
    }
    return {label: entries for label, entries in particulars.items() if entries}


def common_particulars(studies: Sequence[Study]) -> dict[str, list[str]]:
    first, *others = map(particulars_of, studies)
    common = {
        label: [each for each in entries if all(each in other.get(label, ()) for other in others)]
        for label, entries in first.items()
    }
    if any(other["Teams"] != first["Teams"] for other in others):
        # Every team that took part, since the few that always did would pass for the whole field.
        common["Teams"] = _teams(*(study.match for study in studies))
    return {label: entries for label, entries in common.items() if entries}


def _teams(*matches: Match) -> list[str]:
    plays: dict[str, dict[str, None]] = {}
    for match in matches:
        for sheet, own in zip(match.sheets, match.strategies, strict=True):
            strategies = match.dealt_out if match.dealt_out and not sheet.played_by_gm else (own,)
            plays.setdefault(sheet.name, {}).update(dict.fromkeys(strategies))
    teams: dict[str, list[str]] = {}
    for name, strategies_played in plays.items():
        teams.setdefault(listed(strategies_played, "or"), []).append(name)
    return [f"{listed(names)} play{'s' * (len(names) == 1)} {strategy}" for strategy, names in teams.items()]
