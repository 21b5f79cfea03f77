"""Lines that need something which is switched off."""

import pytest

from mistakes.telling import mistake_and_mend

FATIGUE = "optional rule Fatigue\n  extend team\n    Tired: track from 0 up to 5"

CASES = {
    "an optional rule's stat": "when Wear is 0 or Tired is 5: finish\n"
    "«optional rule Fatigue\n  →»extend team\n    Tired: track from 0 up to 5",
    "an optional rule's setting": "rule Go: add 1« + Luck→» to Wear\noptional rule Lucky\n  setting Luck = 2"
    "«→\n  replace rule Go: add 1 + Luck to Wear»",
    "a stat that went with another": "rule Go: add «Slack→1» to Wear\n"
    f"extend team\n  Slack = Tired * 2\n{FATIGUE}",
    "a removed stat": "rule Go: subtract Storm from Wear\noptional rule Calm, on by default\n  remove Storm"
    "«→\n  replace rule Go: subtract 1 from Wear»",
    "a removed stat in a when": "when Storm is 6 and Wear is 0: finish\nremove Mend« and Storm→»",
    "a replaced rung": "rule Go: set Mood to Calm\nextend team\n  Mood: Mood, starting at Wild\n"
    "ladder Mood: Calm, Wild\noptional rule Moody, on by default\n  replace ladder Mood: «→Calm, »Sour, Wild",
    "another course's setting": "rule Go: move «Stride→1»\nboard Lane, 9 spaces\n"
    "board Road, 9 spaces\n  setting Stride = 2«→\n  replace rule Go: move Stride»",
}


@pytest.mark.parametrize("name", CASES)
def test_needed(name, snapshot):
    assert mistake_and_mend(CASES[name]) == snapshot
