"""The kinds and stats that the language itself provides. Each value is how an author spells it."""

from enum import Enum
from typing import Literal, assert_never


class BuiltInKind(Enum):
    TEAM = "team"
    SHARED = "shared"
    PLACE = "place"
    STRETCH = "stretch"


class BuiltInField(Enum):
    FINISHING_ROUND = "finishing round"
    STANDING = "standing"
    GROUP_SIZE = "group size"
    PLAYABLE = "playable"
    NAME = "name"
    DISTANCE_AHEAD = "distance ahead"
    DISTANCE_LEFT = "distance left"
    DISTANCE_TRAVELLED = "distance travelled"
    RACE_POSITION = "race position"
    NEXT_PLACE = "next place"
    RIVAL_AHEAD = "rival ahead"
    RIVAL_BEHIND = "rival behind"
    SPACE = "space"
    LAP = "lap"
    PLACE = "place"
    STRETCH = "stretch"

    @property
    def rests_on(self) -> Literal["its sheet", "its own progress", "other teams"]:
        match self:
            case BuiltInField.GROUP_SIZE | BuiltInField.PLAYABLE | BuiltInField.NAME:
                return "its sheet"
            case (
                BuiltInField.FINISHING_ROUND
                | BuiltInField.DISTANCE_AHEAD
                | BuiltInField.DISTANCE_LEFT
                | BuiltInField.DISTANCE_TRAVELLED
                | BuiltInField.NEXT_PLACE
                | BuiltInField.SPACE
                | BuiltInField.LAP
                | BuiltInField.PLACE
                | BuiltInField.STRETCH
            ):
                return "its own progress"
            case (
                BuiltInField.STANDING
                | BuiltInField.RACE_POSITION
                | BuiltInField.RIVAL_AHEAD
                | BuiltInField.RIVAL_BEHIND
            ):
                return "other teams"
            case _:
                assert_never(self)
