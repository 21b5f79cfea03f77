"""The GM's screen."""

from racedsl_print.job import Job


def screen_html(job: Job) -> str:
    return ""
