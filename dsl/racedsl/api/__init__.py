"""The Python API, which `racedsl` exports."""
