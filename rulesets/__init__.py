"""The bundled games and libraries, all written in the language."""
