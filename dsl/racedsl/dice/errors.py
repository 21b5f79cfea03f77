"""The one error that dice raise."""


class DiceError(ValueError):
    """Dice that cannot be read, rolled or reckoned: `message` names the cause, `hint` a way out."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
