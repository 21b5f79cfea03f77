"""Which sheets there are, and what each reader may see on them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from racedsl.analysis.constants import Known, value_if_known
from racedsl.analysis.reads import reads_of
from racedsl.analysis.setting_up import POSITION
from racedsl.english.grammar.inflection import team_word
from racedsl.english.grammar.voice import Voice
from racedsl.english.values.expressions import written
from racedsl.model.kinds import Audience, Basic, Field, Kind, Ladder, ListOf
from racedsl.model.sheets import Sheet
from racedsl.runners.lineup import Filled, Lineup, starting_lineup
from racedsl_print.aids.relevance import changing_stats
from racedsl_print.aids.sheets.holdings import TickBox, TickList, feature_note, powers
from racedsl_print.aids.sheets.layout import compact, laid_out
from racedsl_print.aids.sheets.members import kept_fields, member_list, shared_list
from racedsl_print.aids.sheets.parts import Placer, TeamSheet
from racedsl_print.job import Job
from racedsl_print.markup import fill

_MOST_LOGGED = 5
_FOR_THE_GM = "For the GM only"


def sheets_html(job: Job) -> str:
    lineup = starting_lineup(job.ruleset, job.teams)
    sheets = [_team_sheet(_public(each), job) for each in lineup.teams if not each.sheet.played_by_gm]
    sheets += [_blank_sheet(side, lineup, job) for side in _sides(job) if not _is_the_gms(side, job)]
    if fields := kept_fields(job.ruleset.shared, job):
        shared = TeamSheet("Shared Sheet", ["For the middle of the table."])
        sheets.append(_shared(shared, fields, _public(lineup.shared), job))
    return _html(job, sheets, [], [])


def gm_sheets_html(job: Job) -> str:
    lineup = starting_lineup(job.ruleset, job.teams)
    own = [_team_sheet(each, job, for_gm=True) for each in lineup.teams if each.sheet.played_by_gm]
    own += [_blank_sheet(side, lineup, job) for side in _sides(job) if _is_the_gms(side, job)]
    players = [each for each in lineup.teams if not each.sheet.played_by_gm]
    hidden = [_extract(each, _is_hidden, job) for each in players]
    hidden.insert(0, _hidden_shared(lineup.shared, job))
    slips = [_slip(each, job) for each in players]
    own = [replace(each, warning=_FOR_THE_GM) for each in own]
    return _html(job, own, list(filter(None, hidden)), list(filter(None, slips)))


def _html(job: Job, sheets: list[TeamSheet], hidden: list[TeamSheet], slips: list[TeamSheet]) -> str:
    if not (sheets or hidden or slips):
        return ""
    return fill(
        "sheets.html",
        title=job.ruleset.title,
        palette=job.palette,
        pages=[laid_out(each, job) for each in sheets],
        hidden=[compact(each, job) for each in hidden],
        slips=[compact(each, job) for each in slips],
    )


def _audience(stat: Field) -> Audience:
    """Who may know a ready team's value, which may be worked out from a secret or tell of a secret side."""
    reads = reads_of(stat.formula, stat.start, stat.track.end if stat.track else None)
    return max(stat.audience, reads.audience, stat.side.stat.audience if stat.side else Audience.EVERYONE)


def _is_hidden(stat: Field) -> bool:
    return _audience(stat) is Audience.GM and not stat.zone


def _hidden_fields(kind: Kind, job: Job) -> list[Field]:
    """Those that no player's sheet has."""
    told = (job.entries.keys() | job.secrets.keys()) - set(kept_fields(kind, job))
    return [each for each in kind.fields.values() if each in told and _is_for_the_gm(each, kind, job)]


def _is_for_the_gm(stat: Field, kind: Kind, job: Job) -> bool:
    has_team = kind is job.ruleset.team or kind.member
    return stat.audience > (Audience.TEAM if has_team else Audience.EVERYONE) and not stat.formula


def _public(filled: Filled) -> Filled:
    """Of a secret there remains only what the rules say for everyone."""

    def cleared(values: dict[Field, object]) -> dict[Field, object]:
        return {stat: value for stat, value in values.items() if not _audience(stat)}

    ends = {
        stat: value_if_known(stat.track.end) if stat.track and _audience(stat) else end
        for stat, end in filled.ends.items()
    }
    lists = {stat: [] if _audience(stat) else list(map(_public, rows)) for stat, rows in filled.lists.items()}
    return replace(
        filled, values=cleared(filled.values), before=cleared(filled.before), ends=ends, lists=lists
    )


def _known(filled: Filled, job: Job) -> Known:
    """What holds of the team for the whole game."""
    changing = changing_stats(job.ruleset)
    return {
        stat: value
        for stat, value in filled.values.items()
        if stat.given and stat not in changing and not isinstance(stat.type, ListOf | Kind)
    }


def _applies(stat: Field, filled: Filled, job: Job) -> bool:
    if not stat.side or stat.side.stat in changing_stats(job.ruleset):
        return True
    return filled.before.get(stat.side.stat, stat.side.rung) == stat.side.rung


def _team_sheet(filled: Filled, job: Job, *, for_gm: bool = False, blank: bool = False) -> TeamSheet:
    def fields_of(kind: Kind) -> list[Field]:
        return kept_fields(kind, job) + (_hidden_fields(kind, job) if for_gm else [])

    sheet = TeamSheet(filled.sheet.name, job.flavour(filled.sheet), blank=blank)
    fields = [each for each in fields_of(job.ruleset.team) if _applies(each, filled, job)]
    known = _known(filled, job)
    placer = Placer(sheet, filled, known, job)
    for each in sorted(fields, key=_precedence):
        if each.members:
            sheet.lists.append(member_list(each, fields_of(each.members), filled.lists.get(each, []), job))
        else:
            placer.place(each)
    placer.place_course()
    sheet.tick_lists += powers(filled.values, known, job)
    sheet.logged = _logged(fields, job)
    if course := job.ruleset.course:
        sheet.logged.insert(0, "Space" if course.word == "board" else "Distance")
    return sheet


def _precedence(stat: Field) -> int:
    """What makes the team what it is, then what follows from that, then what changes in play."""
    return 0 if stat.given and stat.type is Basic.NUMBER else 1 if stat.formula else 2


def _logged(fields: list[Field], job: Job) -> list[str]:
    shown = [each for each in job.ruleset.standings_fields if each in fields and not _audience(each)]
    moving = (each for each in shown if not each.given or each in changing_stats(job.ruleset))
    return [each.name for each in moving if not isinstance(each.type, ListOf)][:_MOST_LOGGED]


def _sides(job: Job) -> list[dict[Field, object]]:
    """What each blank sheet takes for granted."""
    stats = (each.side.stat for each in job.ruleset.team.fields.values() if each.side)
    stat = next((each for each in stats if not each.audience), None)
    if stat is None or not isinstance(stat.type, Ladder):
        return [{}]
    return [{stat: rung} for rung in range(len(stat.type.rungs))]


def _is_the_gms(side: dict[Field, object], job: Job) -> bool:
    def is_on_it(team: Sheet) -> bool:
        return all(team.values.get(stat, value_if_known(stat.start)) == rung for stat, rung in side.items())

    players = [team.played_by_gm for team in (*job.teams, *job.ruleset.ready_teams) if is_on_it(team)]
    return bool(side and players) and all(players)


def _blank_sheet(side: dict[Field, object], lineup: Lineup, job: Job) -> TeamSheet:
    """With what is the same for every team. A value that is only the usual one is left to be written in."""
    kind, changed = job.ruleset.team, lineup.set_up.changed
    starts = {each: value_if_known(each.start) for each in kind.fields.values() if not each.given} | side
    filled = Filled(
        Sheet(name=team_word(job.ruleset).one.capitalize()),
        values={stat: value for stat, value in starts.items() if stat not in changed and value is not None},
        ends={each: value_if_known(each.track.end) for each in kind.fields.values() if each.track},
        before=starts,
        travelled=None if POSITION in changed else 0,
    )
    sheet = _team_sheet(filled, job, for_gm=_is_the_gms(side, job), blank=True)
    sheet.flavour = [written(why, Voice(job.ruleset)) for _, why in kind.requirements]
    return sheet


def _shared(sheet: TeamSheet, fields: list[Field], filled: Filled, job: Job) -> TeamSheet:
    placer = Placer(sheet, filled, {}, job)
    for each in fields:
        if each.contents and not each.zone:
            sheet.lists.append(shared_list(each, kept_fields(each.contents.kind, job), each.contents, job))
        else:
            placer.place(each)
    sheet.logged = _logged(fields, job)
    return sheet


def _hidden_shared(filled: Filled, job: Job) -> TeamSheet | None:
    kind = job.ruleset.shared
    sheet = _shared(TeamSheet("Shared"), _hidden_fields(kind, job), filled, job)
    for each in kind.fields.values():
        if each.contents and not each.zone and (stats := _hidden_fields(each.contents.kind, job)):
            sheet.lists.append(shared_list(each, stats, each.contents, job))
    return None if sheet == TeamSheet(sheet.name) else sheet


def _extract(filled: Filled, wanted: Callable[[Field], bool], job: Job) -> TeamSheet | None:
    """Some of a team's stats and its members', if it has any such."""

    def fields_of(kind: Kind) -> Iterator[Field]:
        return (each for each in (*kept_fields(kind, job), *_hidden_fields(kind, job)) if not each.zone)

    sheet = TeamSheet(filled.sheet.name)
    placer = Placer(sheet, filled, _known(filled, job), job)
    for each in fields_of(job.ruleset.team):
        if not _applies(each, filled, job):
            continue
        if each.members:
            whole = wanted(each)
            columns = [
                one for one in fields_of(each.members) if wanted(one) or (whole and not _is_hidden(one))
            ]
            if (columns or whole) and filled.lists.get(each):
                sheet.lists.append(member_list(each, columns, filled.lists[each], job))
        elif wanted(each):
            placer.place(each)
    return None if sheet == TeamSheet(sheet.name) else sheet


def _slip(filled: Filled, job: Job) -> TeamSheet | None:
    """What the team's own sheet leaves blank."""

    def has_value(stat: Field, holder: Filled) -> bool:
        own = holder.values.get(stat) not in (None, "", []) and (
            stat.given or value_if_known(stat.start) is None
        )
        return own or any(has_value(stat, each) for rows in holder.lists.values() for each in rows)

    def is_told(stat: Field) -> bool:
        return _audience(stat) is Audience.TEAM and has_value(stat, filled)

    if slip := _extract(filled, is_told, job):
        seen = {stat: value for stat, value in filled.values.items() if not _is_hidden(stat)}
        slip.tick_lists += [
            TickList(each.holder.name, "", [TickBox(each.name, feature_note(each, job), marked=True)])
            for each in job.ruleset.features
            if each.secret and seen.get(each.holder) == each.rung
        ]
        public = _public(filled)
        on_sheet = {tick for each in powers(public.values, _known(public, job), job) for tick in each.ticks}
        for each in powers(seen, _known(filled, job), job):
            if ticks := [tick for tick in each.ticks if tick not in on_sheet]:
                slip.tick_lists.append(replace(each, ticks=ticks))
    return slip
