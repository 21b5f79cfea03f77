"""Tokens to cut out."""

from racedsl_print.job import Job


def tokens_html(job: Job) -> str:
    return ""
