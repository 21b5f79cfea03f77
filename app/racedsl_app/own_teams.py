"""The user's own teams, from a roster that is named in an option or at the set-up menu."""

import os
from collections.abc import Callable
from pathlib import Path

from racedsl.diagnostics.problems import fault, listed
from racedsl.diagnostics.source import one_line
from racedsl.model.ruleset import Ruleset
from racedsl.model.sheets import Sheet
from racedsl_app.messages import say


def own_teams(roster_file: Path) -> Callable[[Ruleset], list[Sheet]]:
    """Reads the roster under any rules, and says once what it leaves out."""
    from racedsl.files.rosters.teams import open_roster

    if not os.path.lexists(roster_file):
        hint = (
            'a roster is a spreadsheet of your own teams: "racedsl new GAME --roster" writes one to fill in'
        )
        raise fault(f'I can\'t read "{one_line(roster_file)}": there is no such file', hint=hint)
    noted: set[str] = set()

    def read(ruleset: Ruleset) -> list[Sheet]:
        roster = open_roster(roster_file, ruleset)
        others = listed(f'"{title}"' for title in roster.unread)
        notes = [f"these rules have no use for the roster's {listed(roster.ignored)}"] * bool(roster.ignored)
        for note in notes + [f"a roster is one sheet, so I left out {others}"] * bool(others):
            if note not in noted:
                noted.add(note)
                say(f"note: {note}.", err=True)
        return roster.teams

    return read
