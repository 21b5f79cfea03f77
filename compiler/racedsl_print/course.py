"""The course, drawn."""

from racedsl_print.job import Job


def course_html(job: Job) -> str:
    return ""
