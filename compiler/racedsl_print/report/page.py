"""The two reports: of one study, and of several side by side."""

from collections.abc import Mapping

from racedsl.diagnostics.problems import listed
from racedsl.playtest.comparisons import Comparison
from racedsl.playtest.findings import Finding
from racedsl.playtest.studies import Study
from racedsl_print.report import (
    choices,
    comparison_charts,
    fairness,
    figure_tables,
    particulars,
    rolls,
    stats,
)
from racedsl_print.report.findings import notices_of
from racedsl_print.report.histograms import histogram_of
from racedsl_print.report.markup import fill
from racedsl_print.report.wording import between

_FEW_GAMES = 200


def study_page(study: Study, saves: Mapping[Finding, str]) -> str:
    summary = study.summary
    lengths = {"round": summary.rounds, "roll": summary.rolls, "decision": summary.decisions}
    return fill(
        "study.html",
        title=summary.game,
        seed=study.seed,
        summary=summary,
        is_thin=summary.games < _FEW_GAMES,
        broken_share=fairness.broken_share(summary),
        particulars=particulars.particulars_of(study),
        notices=notices_of(study, saves),
        fairness=fairness.fairness_of(study),
        histograms=[histogram_of(noun, spread) for noun, spread in lengths.items() if spread.most],
        lacks=listed((f"{noun}s" for noun, spread in lengths.items() if not spread.most), "or"),
        tracks=stats.tracks_of(summary),
        final=stats.final_stats_of(summary),
        titles=stats.title_table(summary),
        choices=choices.choices_of(study),
        checks=rolls.check_chart(summary.usage),
        tables=rolls.rolled_tables(summary.usage),
    )


def comparison_page(comparison: Comparison, saves: Mapping[Finding, str]) -> str:
    studies, varied = comparison.studies, comparison.varied
    games = [study.summary.games for study in studies]
    titles = listed(dict.fromkeys(study.summary.game for study in studies))
    return fill(
        "comparison.html",
        title=f"{titles}, by {varied}" if varied else titles,
        seed=studies[0].seed,
        comparison=comparison,
        games=f"{between(min(games), max(games))} game{'s' * (max(games) > 1)}",
        is_thin=min(games) < _FEW_GAMES,
        particulars=(
            [("", particulars.common_particulars(studies))]
            if varied
            else [(study.label, particulars.particulars_of(study)) for study in studies]
        ),
        notices=[notice for study in studies for notice in notices_of(study, saves, study.label)],
        sections=comparison_charts.sections_of(comparison),
        tables=figure_tables.tables_of(comparison),
    )
