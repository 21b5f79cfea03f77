"""Steps and declarations as plain English or another language would have them."""

from racedsl.syntax.mistakes.habits import NAME, STAT, Habit

_STEP = r"(?:^|(?<=: ))"
_CHANGES = r"(?:set|add|subtract|raise|lower|move|put|take)"
_NEXT_STEP = r"(?:^|(?<=[:,] ))"
_GAINS = "(?:[Gg]ain|[Gg]et|[Ee]arn|[Ss]core|add)"
_AMOUNT = r"\d*d?\d+"
_LOSES = r"(?:[Ll]ose|[Ss]pend|[Pp]ay|subtract)"
_SAYS = r"(?:print|console\.log|echo|alert|display|announce|log|write|show|tell)"
_UNITS = r"(?:spaces?|squares?|steps?|feet|yards|metres|meters|miles|hexes|forwards?)"
_EACH_PLAYER = r"(?:[Ff]or )?(?:[Ee]ach|[Ee]very|all) (?:player|team|racer)s?"
_DECLARES = r"(?:(?:const|var|let|set|setting) )?"
_PLAIN_VALUE = r'(?= *[-+\d"]| *(?:yes|no)$)'

STEPS = [
    Habit(
        "each step has a line of its own",
        "add 1 to Score",
        {rf"^{_CHANGES} [^:]*, {_CHANGES} ": None},
        "start a new line in place of the comma",
    ),
    Habit(
        'sitting out is written "lose a turn"',
        "lose a turn",
        {rf"{_STEP}(?:[Mm]iss|[Ss]kip) (?:a|one|1|your next|next) turn": "lose a turn"},
    ),
    Habit(
        'a stat is changed with "add"',
        "add 1 to Score",
        {
            rf"{_STEP}{STAT} *\+=(.+)": r"add \2 to \1",
            rf"{_STEP}{STAT} *\+\+": r"add 1 to \1",
            rf"{_STEP}{STAT} *= *\1 *\+([^-+]+)$": r"add \2 to \1",
            rf"{_STEP}(?:[Ii]ncrease|[Ii]ncrement) {STAT} by (.+)": r"add \2 to \1",
            rf"{_NEXT_STEP}{_GAINS} ({_AMOUNT}) (?!To\b){STAT}$": r"add \1 to \2",
            rf"{_STEP}(?:increase|increment|gain|get|earn|score)\b": None,
        },
    ),
    Habit(
        'a stat is changed with "subtract"',
        "subtract 1 from Wear",
        {
            rf"{_STEP}{STAT} *-=(.+)": r"subtract \2 from \1",
            rf"{_STEP}{STAT}--$": r"subtract 1 from \1",
            rf"{_STEP}{STAT} *= *\1 +-([^-+]+)$": r"subtract \2 from \1",
            rf"{_STEP}(?:[Dd]ecrease|[Rr]educe|[Dd]ecrement) {STAT} by (.+)": r"subtract \2 from \1",
            rf"{_NEXT_STEP}{_LOSES} ({_AMOUNT}) (?!From\b){STAT}$": r"subtract \1 from \2",
            rf"{_STEP}(?:remove|take|deduct)(?= .* from )": "subtract",
            rf"{_STEP}(?:decrease|reduce|decrement|spend|pay|lose(?= \d))\b": None,
        },
    ),
    Habit(
        'a stat is changed with "set ... to"',
        "set Wear to 3",
        {
            rf"{_STEP}(?:set )?{STAT} *(?::?=(?!=)|\bbecomes\b|\bis now\b|\bis\b)": r"set \1 to ",
            rf"{_STEP}{STAT} *([*/])=(.+)": r"set \1 to \1 \2 (\3)",
            rf"{_STEP}(?:change|reset)\b": "set",
        },
    ),
    Habit(
        'a value is named with "let"',
        "let Gap = Reach - 10",
        {rf"{_STEP}(?:var|const)\b": "let", rf"(?<=let )({NAME}) (?:be|is)\b": r"\1 ="},
    ),
    Habit(
        'a roll is named with "as"',
        "roll 2d6 as Pips",
        {
            rf"{_STEP}(?:let )?({NAME}) *= *roll\b(.+)": r"roll \2 as \1",
            rf"{_STEP}roll (?:an? )?(\d*[dD]\d+[-+ \d]*)$": r"roll \1 as Result",
            rf"{_STEP}roll (?:a|one|the) di[c]?e$": "roll d6 as Result",
        },
    ),
    Habit(
        'the log is written with "say"',
        'say "Well done!"',
        {rf"{_STEP}{_SAYS}\b *(?:\(f?(.*)\)|(.*))": r"say \1\2"},
    ),
    Habit(
        "a value goes inside the text, in braces",
        'say "You have {Wear} left."',
        {r'(?<=say )(?:f"|"_*" *[+,]|[^"]+[+,] *")': None},
    ),
    Habit(
        '"move" takes only a distance',
        "move 3",
        {
            rf"(?<=move )(?:forwards? |ahead )?(?:by )?(.+?) {_UNITS}(?: forwards?)?\b": r"\1",
            r"(?<=move )(?:forwards?|ahead|by)\b(?: by)?": "",
            rf"{_STEP}(?:advance|go forward)\b": "move",
            rf"{_STEP}(?:go back|move backwards?)\b": "move back",
        },
    ),
    Habit(
        'this is written "otherwise"',
        "otherwise if Wear is 0",
        {r"^(?:[Ee]lse ?if|elif|elsif)\b": "otherwise if", r"^[Ee]lse\b": "otherwise"},
    ),
    Habit(
        "no word is needed before the steps",
        "if Wear is 0",
        {r"\b(?:then|do)$": ""},
        "leave it out",
        certain=True,
    ),
    Habit(
        "a step on the same line follows a colon",
        "if Wear is 0: finish",
        {
            r",? +then\b(?! +(?:the +)?(?:most|least|highest|lowest)):?": ":",
            r"^((?:if|unless|when|on|each|otherwise)\b[^:]*?),(?= *(?!(?:and|or|by|in|at|then)\b)\w)": r"\1:",
            r"(?<=^otherwise)(?= (?!if|unless))": ":",
        },
    ),
    Habit(
        "nothing marks the end of a block",
        "end the game",
        {r"^(?:end ?(?:if|for|each|rule|while|repeat|action|loop)?|fi|done)$": None},
        "leave this line out, as the indentation shows it. To stop play, write",
    ),
    Habit(
        'a loop is written with "repeat"',
        "repeat until Wear is 0",
        {
            r"^while ([^:]+)": r"repeat until not (\1)",
            r"^for \w+ in range\((\w+)\)": r"repeat \1 times",
            r"^(?:do|loop)(?= .* times)|^(?=until )": "repeat ",
            r"^(?:while|loop|for ?\(.*;)": None,
        },
    ),
    Habit(
        'going through the teams is written "each team in turn"',
        "each team in turn",
        {rf"^{_EACH_PLAYER}(?: in turn| takes a turn| in (?:the )?players)?(?=:|$)": "each team in turn"},
    ),
    Habit(
        'going through a list starts with "each"',
        "each Member in Members",
        {r"^(?:for ?each|for every|for all|for(?= .* in ))\b": "each"},
    ),
    Habit(
        "each of the rivals needs a name, since a bare stat is this team's",
        "each Other in the rivals: subtract 1 from Wear of Other",
        {r"^(?:for )?(?:each|every|all) (?:other )?(?:rival|opponent|other team|other player)s?\b": None},
    ),
    Habit(
        'the outcomes are "on success" and "on failure"',
        "on success: add 1 to Score",
        {
            r"^(?:on an? |if |upon |when )?(?:success(?:ful)?|(?:you )?succeed|pass)(?=[:,]|$)": "on success",
            r"^on pass\b": "on success",
            r"^(?:on an? |on |if |upon |when )?(?:you )?fail(?:ure|ed|s)?\b": "on failure",
            r"^on (?:tie|a draw|draw)\b": "on a tie",
        },
    ),
    Habit(
        'a rule is left with "skip the rest"',
        "skip the rest",
        {rf"{_STEP}(?:return|break|continue|exit)\b.*|{_STEP}stop$": "skip the rest"},
    ),
    Habit(
        'who wins is settled by "rank"',
        "rank the teams by the most Score",
        {r"^(?:[Tt]he )?\w+ with the (most|least) (.+) wins\.?$": r"rank the teams by the \1 \2"},
    ),
    Habit(
        'play is ended with "finish" or "end the game"',
        "end the game",
        {rf"{_STEP}(?:you )?(?:wins?|game over|the game ends)\b": None},
        '"finish" ends one team\'s race, and "rank" says who wins. To stop everyone, write',
    ),
    Habit(
        'a question is asked with "choose"',
        "choose Rival from the rivals",
        {rf"{_STEP}(?:pick|select|ask|input)\b": "choose"},
    ),
    Habit('cards are drawn with "deal"', "deal 1 from Draw Pile to Hand", {rf"{_STEP}draw\b": None}),
    Habit(
        "cards are never shuffled",
        "deal 1 from Draw Pile to Hand",
        {rf"{_STEP}shuffle\b": None},
        "each deal is at random",
    ),
    Habit(
        'a check is rolled with "make"',
        "make Control against 15",
        {
            rf"{_STEP}(?:make an?|roll|test)(?= {NAME}(?: check| roll| test)? (?:against|vs)\b)": "make",
            r" (?:check|test)(?= against|$)": "",
            r"\b(?:vs\.?|versus)(?= )": "against",
        },
    ),
    Habit(
        "a rule is used by its name alone",
        "Accident for 5",
        {
            rf"{_STEP}(?:call|do|run|use|perform) (?={NAME})": "",
            rf"({NAME}) ?\(\)": r"\1",
            rf"{_STEP}({NAME})\(([^(),]+)\)": r"\1 for \2",
        },
    ),
    Habit(
        'what a rule is given follows a word such as "for"',
        "rule Accident for Damage",
        {rf"(?<=rule )({NAME}) ?\(([^(),]+)\)": r"\1 for \2"},
    ),
    Habit(
        'a definition is given values with "using"',
        "roll Skill Roll using 2 and 3 as Total",
        {
            rf"({NAME})\(([^(),]+)\)": r"\1 using \2",
            rf"({NAME})\(([^(),]+),([^(),]+)\)": r"\1 using \2 and \3",
        },
    ),
]

DECLARATIONS = [
    Habit(
        'steps are given a name with "rule"',
        "rule Accident for Damage",
        {r"^(?:def|function|func|procedure|sub)\b": "rule"},
    ),
    Habit(
        "only a kind, a ladder, a deck or a list of features can be extended",
        "replace table Mishaps, roll 2d6",
        {r"^extend (?:table|die|board|route|map|action|rule|check)\b": None},
        "give the whole of the new version",
    ),
    Habit(
        'a stat is replaced under "extend team", and anything else whole, with its first word',
        "replace setting Laps = 5",
        {rf"^replace {NAME}(?= *=)": None},
    ),
    Habit('a sort of thing is declared with "kind"', "kind Member", {r"^(?:class|struct|type)\b": "kind"}),
    Habit(
        'another file is brought in with "use"',
        'use "l5r"',
        {r"^(?:import|include|use) ([\w.-]+)$": r'use "\1"', r"^(?:import|include)\b": "use"},
    ),
    Habit(
        'a number for the whole game is a "setting"',
        "setting Laps = 3",
        {rf"^{_DECLARES}({NAME}) *(?:[=:]|\b(?:is|to)\b){_PLAIN_VALUE}": r"setting \1 ="},
    ),
    Habit(
        "the game's line must say how many can play",
        'game "Sled Race" for 2 to 6 teams',
        {
            r'^game "_*"$': r"\g<0> for 2 to 6 teams",
            r"^(game .* for [\d to]+?)(?: people| racers)?$": r"\1 teams",
        },
    ),
    Habit(
        "the game's title stands in quotation marks",
        'game "Sled Race" for 2 to 6 teams',
        {r'(?<=^game):? ([^"]+?)(?= for \d)': r' "\1"', r'(?<=^game):? ([^"]+)$': r' "\1" for 2 to 6 teams'},
    ),
    Habit(
        "a stat needs a type before its value",
        "Score: number, starting at 0",
        {
            rf"^({NAME}): *([-+]?\d+)$": r"\1: number, starting at \2",
            rf"^({NAME}): *(yes|no)$": r"\1: yes or no, starting at \2",
        },
    ),
    Habit(
        "I don't know this type",
        "Score: number, starting at 0",
        {
            r"(?<=: )(?:int|integer|counter)\b": "number",
            r"(?<=: )(?:bool|boolean|yes/no|flag)\b": "yes or no",
            r"(?<=: )(?:str|string)\b": "text",
            r"(?<=: )(?:float|decimal)\b": "fraction",
        },
        "the types are number, fraction, yes or no, text, dice, track, tally and list",
    ),
    Habit(
        'a first value follows ", starting at"',
        "Score: number, starting at 0",
        {r"(?<=\w),? *(?:=|\b(?:starts? (?:at|with)|starting from|default|initially)\b)": ", starting at "},
    ),
    Habit(
        "a track says which way it runs",
        "Wear: track from 10 down to 0",
        {
            r"(?<=track )(?:from )?(\w+) to 0\b": r"from \1 down to 0",
            r"(?<=track )(?:from )?([01]) to\b": r"from \1 up to",
        },
    ),
    Habit(
        'a team\'s sheet gives each value with "is"',
        "Strength is 3",
        {rf"^((?:given )?{NAME}) *[:=]": r"\1 is "},
    ),
    Habit('a named team is a "ready team"', "ready team Ronin", {rf"^team(?= {NAME}$)": "ready team"}),
    Habit(
        'what happens in a round stands under "each round"',
        "each round",
        {r"^(?:every (?:round|turn)|each turn|on each (?:round|turn)|round|turn)\b": "each round"},
    ),
    Habit(
        'what happens first stands under "setup"',
        "setup",
        {r"^(?:set[ -]up|at (?:the )?start(?: of the game)?|start)(?=:|$)": "setup"},
    ),
    Habit(
        'outside a rule, a condition is watched with "when"',
        "when Wear is 0: finish",
        {r"^(?:if|whenever)\b(?=.*:|.* is )": "when"},
    ),
]
