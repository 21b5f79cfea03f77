"""A page is the same, byte for byte, whatever the secrets are that its reader may not see."""

from random import Random

import pytest

from games.test_secrecy import RULESETS, SEATS, scramble
from play.sessions import say, started
from racedsl_app.browser.host import Host
from racedsl_app.browser.keys import THE_GMS, THE_SCREENS, Role
from racedsl_app.browser.pages import RolePage


@pytest.mark.parametrize(("name", "team"), SEATS)
def test_a_seats_page_and_the_public_screen(name, team):
    ruleset, host, luck = RULESETS[name], Host(None, None, None), Random(1)
    session = host.session = started(ruleset, [each.name for each in ruleset.ready_teams])
    gm_noticed = False
    while session.open:
        for role in (Role("seat", team), THE_SCREENS) if luck.random() < 0.15 else ():
            before, gms = (RolePage(host, each, "").regions() for each in (role, THE_GMS))
            undo, _ = scramble(session.game, host.viewer_of(role), luck)
            assert RolePage(host, role, "").regions() == before
            gm_noticed |= RolePage(host, THE_GMS, "").regions() != gms
            undo()
        say(session, "")
    assert gm_noticed
