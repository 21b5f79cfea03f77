"""Habits from other languages and from word processors that may show in any line."""

from dataclasses import dataclass

_WORD = r"[^\W\d_a-z][\w'-]*"
NAME = rf"{_WORD}(?: +(?:of +(?:the +)?)?{_WORD})*"
STAT = rf"(?:the )?({NAME})"
_NARROWS = "(?:whose|within|with the)"


@dataclass(frozen=True)
class Habit:
    title: str
    example: str
    """A correct line, shown when the author's own cannot be mended."""
    mends: dict[str, str | None]
    """What to seek in the masked line, and what to put there. A mended line is shown only if it parses."""
    advice: str = "write"
    certain: bool = False
    """Whether the mended line is surely what was meant, so that checking can go on with it."""


PUNCTUATION = [
    Habit("this is not how a comment starts", "", {r"^(?://|/\*|--\s|<!--).*": None}, 'start it with "#"'),
    Habit(
        "this is not how a comment starts",
        "add 1 to Score",
        {r"(?://|/\*).*": ""},
        'put "#" before the comment. The rest of the line is right',
        certain=True,
    ),
    Habit(
        "a line has no bullet or number in front",
        "add 1 to Score",
        {r"^(?:[-*+•◦▪·>]|\d+[.)])\s+": ""},
        "leave it out",
        certain=True,
    ),
    Habit(
        "bold and code marks belong only in tables",
        "add 1 to Score",
        {r"\*\*(?=\w)|(?<=\w)\*\*(?!\s*\d)|`": ""},
        "leave them out",
        certain=True,
    ),
    Habit(
        "a colon needs a step after it, on the same line",
        "if Wear is 0",
        {r":$": ""},
        "leave it out when the lines follow below",
        certain=True,
    ),
    Habit("a line doesn't end with a semicolon", "add 1 to Score", {r";$": ""}, "leave it out", certain=True),
    Habit(
        "a line doesn't end with a full stop or other mark",
        "add 1 to Score",
        {r"[.!]$": ""},
        "leave it out",
        certain=True,
    ),
    Habit("each step needs a line of its own", "", {r";(?=.)": None}, 'start a new line in place of the ";"'),
    Habit(
        "there are no braces round steps",
        "",
        {r"^\}$|^\{$": None},
        "leave this line out: indentation shows what belongs together",
    ),
    Habit(
        "there are no braces round steps",
        "if Wear is 0",
        {r"\{$|^\}": ""},
        "indentation shows what belongs together, so write only",
        certain=True,
    ),
    Habit(
        "there are no braces round steps",
        "if Wear is 0: finish",
        {r" *\{(.*)\}$": r": \1"},
        "a single step follows a colon",
    ),
    Habit(
        "braces insert a value only inside text",
        'say "You have {Wear} left."',
        {r"\{([^{}]*)\}": r"\1"},
        "leave them out",
    ),
    Habit("text needs double quotation marks", 'say "Well done!"', {r"(?<!\w)'(.*)'(?!\w)": r'"\1"'}),
    Habit("a number has no commas", "setting Length = 1000", {r"(?<=\d),(?=\d{3}\b)": ""}),
    Habit(
        "a fraction is written with a point",
        "setting Share = 0.5",
        {r"(?<=\d),(?=\d\d?\b)": ".", r"(?<![\w.])\.(?=\d)": "0."},
    ),
    Habit(
        'a range is written with "to"', "choose Bid from 0 to 5", {r"(?<=\d) ?(?:-|\.\.+) ?(?=\d)": " to "}
    ),
    Habit("only round brackets group things", "set Wear to (Base + 1) * 2", {r"\[([^\[\],]*)\]": r"(\1)"}),
    Habit(
        "a list has no brackets",
        "ladder Speed: Slow, Medium, Fast",
        {r"[\[(]([^\[\]()]*,[^\[\]()]*)[\])]$": r"\1"},
    ),
]

VALUES = [
    Habit('comparing is done with "is"', "if Wear is 0", {r"(?<![<>!=])===?": " is "}),
    Habit(
        'comparing is done with "is not"',
        "if Wear is not 0",
        {r"!==?|<>|≠|\bisn't\b|\bdoes(?: not|n't) equal\b|\bis not equal to\b": " is not "},
    ),
    Habit(
        'this is written "is at least"',
        "if Score is at least 10",
        {
            r"(?:\bis )?\b(?:greater|more|higher) than or equal to\b": " is at least ",
            r"=>|\bis no less than\b|\breaches\b|\bhas at least\b|(?<!is )\bat least\b": " is at least ",
            r"\b(?:is|has) (\w+) or (?:more|higher|above|greater|over)\b": r"is at least \1",
        },
    ),
    Habit(
        'this is written "is at most"',
        "if Wear is at most 3",
        {
            r"(?:\bis )?\b(?:less|fewer|lower) than or equal to\b": " is at most ",
            r"=<|\bis no more than\b|(?<!is )\bat most\b": " is at most ",
            r"\b(?:is|has) (\w+) or (?:less|lower|below|fewer|under)\b": r"is at most \1",
        },
    ),
    Habit(
        'this is written "is above"',
        "if Score is above 10",
        {
            r"(?:\bis )?\b(?:(?:greater|more|higher|bigger|larger) than|over|exceeds)\b": " is above ",
            r"\bis >|(?<!is )\babove\b": " is above ",
        },
    ),
    Habit(
        'this is written "is below"',
        "if Wear is below 3",
        {r"(?:\bis )?\b(?:(?:less|fewer|lower|smaller) than|under)\b|\bis <|(?<!is )\bbelow\b": " is below "},
    ),
    Habit(
        'comparing is done with "is"',
        "if Wear is 0",
        {
            r"\b(?:is equal to|equals|is exactly|becomes|hits|drops to|falls to)\b": " is ",
            r"(?<=\S) *(?<![-+*/<>!=])=(?!=)": " is ",
        },
    ),
    Habit(
        "a comparison has two sides only",
        "if Wear is at least 1 and Wear is at most 5",
        {rf"({NAME}) is between (\w+) and (\w+)": r"\1 is at least \2 and \1 is at most \3"},
        'join two with "and"',
    ),
    Habit('conditions are joined with "and"', "if Wear is 0 and Pace is Slow", {r"&&?": " and "}),
    Habit('conditions are joined with "or"', "if Wear is 0 or Pace is Slow", {r"\|\|?": " or "}),
    Habit('a condition is turned round with "not"', "if not Lined Up", {r"!(?=[\w(])": "not "}),
    Habit(
        'the two answers are "yes" and "no"', "set Lined Up to yes", {r"\btrue\b": "yes", r"\bfalse\b": "no"}
    ),
    Habit(
        'nothing at all is "none"',
        "set Leader to none",
        {r"\b(?:null|nil|nobody|nothing|undefined)\b": "none"},
    ),
    Habit(
        'multiplying is done with "*"',
        "set Reach to Pace * 2",
        {r"(?<=[\w)] )(?:x|times|multiplied by)(?= [\w(])|(?<=\d)x(?=\d)": "*"},
    ),
    Habit(
        "sums are written with signs",
        "set Reach to (Pace + 2) / 3 rounded down",
        {
            r"\bplus\b": "+",
            r"\bminus\b": "-",
            r"\bdivided by\b": "/",
            rf"\bhalf (?:of )?{STAT}": r"\1 / 2 rounded down",
        },
    ),
    Habit(
        "this is written in words, with no brackets after it",
        "set Best to the larger of Best and Score",
        {
            r"\b(?:Math\.)?max\(([^(),]*),([^(),]*)\)": r"the larger of \1 and \2",
            r"\b(?:Math\.)?min\(([^(),]*),([^(),]*)\)": r"the smaller of \1 and \2",
            r"\b(?:Math\.)?(?:floor|int)\(([^()]*)\)": r"\1 rounded down",
            r"\b(?:Math\.)?ceil\(([^()]*)\)": r"\1 rounded up",
            r"\b(?:len|count)\(([^()]*)\)": r"the number of \1",
            r"\bsum\(([^()]*)\)": r"total \1",
        },
    ),
    Habit(
        "a team's place in the race is a number",
        "if the race position is 1",
        {r"\bis (?:in )?(?:first|last|leading|the lead(?:er)?|behind|ahead)(?: place)?(?=:|$)": None},
        '1 is the leader, and "the number of teams" is last. Write',
    ),
    Habit(
        "a team's space is a number",
        "if the space of Rival is 5",
        {rf"({NAME}|this team) is on (?:space|square) (\w+)": r"the space of \1 is \2"},
    ),
    Habit(
        "what one die shows is among the faces",
        "success as Triumph if 20 is in the faces",
        {r"\b(?:an? )?[Nn]at(?:ural)? \d+": None},
        'give the check a grade, which "on Triumph" can then name',
    ),
    Habit(
        "chance comes from dice",
        "roll 1d6 as Pips",
        {r"\b(?:Math\.)?rand\w*": None},
        "roll them on a line of their own",
    ),
    Habit(
        "a stat named alone is already this team's",
        "add 1 to Wear",
        {r"\b(?:self|this)\.(?=\w)|\b(?:my|your|their|its) ": ""},
    ),
]

# Slips that the grammar refuses on purpose, since English has no agreed reading of them.
UNCLEAR = [
    Habit(
        "this sum could be read in two ways",
        "roll (Trait + Skill) keep Trait as Total",
        {r"[-+*/].*\bkeep\b": None},
        "put brackets round it",
    ),
    Habit(
        "this sum could be read in two ways",
        "let Strong = Members whose Strength is above (Base + 1)",
        {r"\bwhose\b[^()]*\s[-+*/]\s": None},
        "use brackets to show where it belongs",
    ),
    Habit(
        "a narrowed list needs brackets here",
        "add 2 * (the number of faces that are 6) to Score",
        {
            r"\s[-+*/]\s[^()]*\b(?:that are|whose|within|with the)\b": None,
            r"\b(?:that are|within)\b[^()]*\s[-+*/]\s": None,
        },
    ),
    Habit(
        "a narrowed list needs brackets here",
        "add (the number of Members whose Stamina is 0) to Score",
        {
            rf"\b(add|subtract|deal|put|take|share|move) ([^\s(][^,:]*? {_NARROWS} [^,:]+?)"
            r"(?= (?:to|from|among) |(?<!is)(?<!not) in |$)": r"\1 (\2)"
        },
    ),
    Habit(
        "this sum needs brackets here",
        "go to space (Base + 5)",
        {r"(?<=\bgo to space )[^(,][^,]* [-+*/] [^,]+": r"(\g<0>)"},
    ),
    Habit(
        'a value with "using" needs brackets here',
        "add (Skill Roll using 2 and 3) to Score",
        {r"(?:(?<=\badd )|(?<=\bsubtract ))[^\s(][^(,]*? using [^,]+?(?= to | from )": r"(\g<0>)"},
    ),
    Habit(
        '"and" and "or" together could be read in two ways',
        "if (Wear is 0 and Base is 1) or Base is 2",
        {r"\band\b.*\bor\b|\bor\b.*\band\b": None},
        "use brackets",
    ),
    Habit(
        'a list is narrowed with "whose"',
        "let Fit = Members whose Stamina is above 0",
        {r"\b(?:with(?! the | most| least)|where|who have|that have)\b": "whose"},
    ),
    Habit(
        "each step needs a line of its own",
        "",
        {r"\band (?:then )?(?:add|subtract|set|move|say|roll|make|raise|lower|finish|end|drop)\b": None},
        'start a new line in place of the "and"',
    ),
]
