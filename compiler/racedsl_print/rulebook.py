"""The rulebook."""

from racedsl_print.job import Job


def rulebook_html(job: Job) -> str:
    return ""


def gm_rules_html(job: Job) -> str:
    return ""
