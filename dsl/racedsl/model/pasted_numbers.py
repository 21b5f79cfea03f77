"""Numbers with the decimal marks and thousands marks of different countries."""

import re

_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－．，％", "0123456789+-.,%")
_SIGN = r"[-+−–]?"
_EITHER_WAY = re.compile(rf"({_SIGN}[1-9]\d{{0,2}})([.,])(\d{{3}})")
_MARKED = re.compile(
    rf"""(?P<whole>{_SIGN}(?: \d+ | [1-9]\d{{0,2}} (?P<mark>[.,'’\ ]) \d{{3}} (?:(?P=mark)\d{{3}})* )?)
    (?: (?!(?P=mark))[.,] (?P<decimals>\d+) )? (?P<percent>\ ?%)?""",
    re.VERBOSE,
)


class UnclearNumber(Exception):
    def __init__(self, title: str, hint: str) -> None:
        super().__init__(title)
        self.title, self.hint = title, hint


def plain_number(text: str, likely_mark: str = "") -> str:
    """With a decimal point and no other mark. What is no number is left as it is.

    1.250 and 1,250 could each be either of two numbers. They are read as in English if they have the
    `likely_mark`, and are otherwise refused.
    """
    text = text.translate(_FULL_WIDTH)
    if either := _EITHER_WAY.fullmatch(text):
        whole, mark, rest = either.groups()
        if mark == likely_mark:
            return text.replace(",", "")
        small = f"{whole}.{rest}".rstrip("0").rstrip(".")
        # A fourth decimal can't be taken for thousands.
        clear = small + "0" * (not rest.endswith("0"))
        raise UnclearNumber(f'"{text}" could be {whole}{rest} or {small}', f"write {whole}{rest} or {clear}")
    found = _MARKED.fullmatch(text)
    if not found or not re.search(r"\d", text):
        return text
    whole = found["whole"].replace(found["mark"] or " ", "")
    if found["decimals"]:
        whole += "0" * (not whole[-1:].isdigit()) + f".{found['decimals']}"
    return whole + (found["percent"] or "")
