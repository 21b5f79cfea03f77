from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from racedsl.dice import parse_dice, read_faces, roll
from racedsl.runtime.questions.forms import WrongAnswer
from racedsl.runtime.questions.typed_dice import THEN, Unfinished, how_to_type, read_roll

SKY = ("Sun", "Sun", "Storm", "Heavy Rain", "Hit and Run", "Fog")
NOTATIONS = (
    "d20+5 d10 d% 1k1 1k1ro1 5k3ro1+3 13k9 3k3ne 4d6dl1 2d20kl1 3d3! d2!ro2 3d3!!ro1ro3kl2 4dF 2dF 2dFro1 "
    "d66 2d666 3d[-1,0,0,2]kh2 2d6+1d4 1d20-1d4 10-2d6 (2d6+3)*10 d6*10+d4 2dF+d3! d4!-d3! 3k0+2"
)
some_dice = st.sampled_from([parse_dice(each) for each in NOTATIONS.split()])
real_rolls = st.builds(lambda dice, seed: roll(dice, Random(seed)), some_dice, st.integers(0, 10_000))


def read(notation, typed, **options):
    return read_roll(parse_dice(notation), typed, **options)


def refusal(notation, typed, **options):
    with pytest.raises(WrongAnswer) as caught:
        read(notation, typed, **options)
    assert not isinstance(caught.value, Unfinished)
    return str(caught.value)


@pytest.mark.parametrize(
    ("notation", "typed", "total", "faces"),
    [
        ("d20+5", "14", 19, [14]),
        ("d20+5", "= 19", 19, [14]),
        ("2d6*10+1", "7", 71, None),
        ("10-2d6", "7", 3, None),
        ("13k9", "55", 57, None),
        ("1d20-1d4", "=−2", -2, None),
        ("1d20-1d4", "17 3", 14, [17, 3]),
        ("3d6", "３, 4 and 5.", 12, [3, 4, 5]),
        ("2d10", "0 3", 13, [10, 3]),
        ("d%", "00", 100, [100]),
        ("d100", "00 2", 2, [2]),
        ("d100", "70 3", 73, [73]),
        ("d100", "3, 70", 73, [73]),
        ("d100", "7 3", 73, [73]),
        ("d100", "0 70", 70, [70]),
        ("d100", "10 0", 10, [10]),
        ("d100", "00 0", 100, [100]),
        ("d100", "0 0", 100, [100]),
        ("2d100kl1", "70 3", 3, [70, 3]),
        ("2d100kl1", "70 3 20 0", 20, [73, 20]),
        ("d100+d6", "70 3 4", 77, [73, 4]),
        ("d100ro1", "00 1 / 40 4", 44, [1, 44]),
        ("d[0,1,2,3,4,5,6,7,8,9]", "0", 0, [0]),
        ("1k1", "14", 14, [10, 4]),
        ("3k2", "10 + 4, 8, 5", 22, [10, 4, 8, 5]),
        ("3k2", "14 8 5", 22, [10, 4, 8, 5]),
        ("3k2", "0 5 0 / 0 2 / 3", 35, [10, 10, 3, 5, 10, 2]),
        ("2d6ro1", "1 -> 5, 1>1", 6, [1, 5, 1, 1]),
        ("d6ro1", "=1", 1, [1, 1]),
        ("4dF", "+ - 0 +", 1, [1, -1, 0, 1]),
        ("4dF", "+-0+", 1, [1, -1, 0, 1]),
        ("4dF", "−1 0 1 +1", 1, [-1, 0, 1, 1]),
        ("4dF+2", "+0", 2, None),
        ("d66", "3 5", 35, [35]),
        ("1000d10000", "5000000", 5_000_000, None),
    ],
)
def test_what_is_accepted(notation, typed, total, faces):
    throw = read(notation, typed)
    assert (throw.total, throw.fallen and throw.fallen.flat_faces) == (total, faces)


@pytest.mark.parametrize(
    ("notation", "typed", "question"),
    [
        ("1k1", "10", "The 10 explodes. Roll it again: what does it show?"),
        ("3k2", "10 0 4", "Two 10s explode. Roll them again: what do they show?"),
        ("2k2", "10+10 10", "The 10+10 explodes. Roll it again: what does it show?"),
        ("3k2ro1", "10 1 1", "Two 1s are rerolled. Roll them again: what do they show?"),
        ("2k2ro1", "10 1 / 10", "Two 10s explode. Roll them again: what do they show?"),
    ],
)
def test_further_faces_are_asked_for(notation, typed, question):
    with pytest.raises(Unfinished) as caught:
        read(notation, typed)
    assert str(caught.value) == question


@pytest.mark.parametrize(
    ("notation", "typed", "message"),
    [
        ("4d6+1", "3", "4d6 can't come to 3. The least is 4."),
        ("d20+5", "=26", "1d20+5 can't come to 26. The most is 25."),
        ("2d6*10", "=75", "2d6*10 can't come to 75. Its totals go in steps of 10."),
        ("1k1", "=10", "1k1 can't come to 10, since each 10 explodes. Add it up again, or type the faces."),
        ("2d[1,5]", "7", "2d[1,5] can't come to 7. Add it up again, or type the faces."),
        ("1k1", "20", "A d10 can't stop at 20, since each 10 explodes. Roll it again and add that."),
        ("1k1", "99999999999", "99999999999 is too much for one d10. Type each face it showed."),
        ("1k1", "10 / 14", "A d10 can't show 14. It shows 1 to 10."),
        ("2d6+1d4", "3 4 5", "A d4 can't show 5. It shows 1 to 4."),
        (
            "d100",
            "70 10",
            'Percentile dice can\'t show "70" and "10". One shows 00 to 90 and the other 0 to 9, as in 70 3.',
        ),
        ("d66", "37", "A d66 can't show 37. It shows 11 to 66, with each digit from 1 to 6."),
        ("d[1,5]", "+", "A d[1,5] can't show +. It shows 1 or 5."),
        ("3d6", "3 4", "I need three dice, and that gives two. Type the three faces, or their sum."),
        ("d6", "", "I need one die, and that gives none. Type the face."),
        ("2k2", "10 10 / 7", "I need two dice, and that gives one. Type the two new faces."),
        (
            "d6!",
            "6 2",
            "I need one die, and that gives two. Type the face. Join an explosion to its die, as in 6+1.",
        ),
        (
            "d20+5",
            "12+5",
            "That 12 does not explode, so no + follows it. "
            "Part the faces with spaces, and leave out any bonus.",
        ),
        ("d6ro1", "2>5", "That 2 is not rerolled. Type it alone."),
        ("d6", "3.5", 'I can\'t read "3.5". Type the face.'),
        ("2dF", "+0", '"+0" could be two faces or a sum. Type "+ 0" or "0".'),
        ("2d6", "3 / 4", "Nothing follows a total. Type the two faces, or their sum."),
        ("d6", "3 / 4", "No die is left to roll again. Type the faces on one line, parted by spaces."),
        (
            "1d20-1d4",
            "14",
            "These dice do not all count alike, so one number is not enough. "
            "Type the two faces in the order 1d20, 1d4, or = and the final total.",
        ),
        pytest.param("d6", "1" * 10**6, "That is too long to be a roll. Type the face.", id="huge"),
    ],
)
def test_what_is_refused(notation, typed, message):
    assert refusal(notation, typed) == message


def test_rules_that_read_faces_take_a_total_only_of_one_die():
    message = "The rules read the faces of this roll, so a total will not do. Type the two faces."
    assert refusal("2d6", "7", faces=True) == refusal("2d6", "=7", faces=True) == message
    assert read("d20+5", "=25", faces=True).faces() == [20]


def test_symbols():
    throw = read("5d6", "SUN heavy r, hit and run and 2 f", symbols=SKY)
    assert throw.fallen.flat_faces == [1, 4, 5, 2, 6]
    assert refusal("d6", "s", symbols=SKY) == '"s" could be Sun or Storm.'
    assert refusal("d6", "hail", symbols=SKY) == (
        'The die has no "hail". It shows Sun, Storm, Heavy Rain, Hit and Run or Fog.'
    )
    advice = "Type the two symbols, by name or number."
    assert how_to_type(parse_dice("2d6"), symbols=SKY) == advice
    assert refusal("2d6", "5", symbols=SKY) == f"I need two dice, and that gives one. {advice}"
    assert refusal("2d6", "=5", symbols=SKY).startswith('The die has no "=5".')


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ("d20+5", "Type the face. I add the +5."),
        ("d%", "Type the face (73 or 70 3; 00 0 is 100)."),
        ("2d20kl1-1", "Type the two faces, or the lowest. I take away the 1."),
        ("12k4", "Type the ten faces (0 is 10), or the sum of the highest five. I ask for explosions."),
        ("4dF", "Type the four faces (+, - or 0), or their sum."),
        ("2d6*10", "Type the two faces, or their sum. I multiply the 2d6 by 10."),
        ("d8-d4", "Type the two faces in the order 1d8, 1d4, or = and the final total. I take away the 1d4."),
        ("3k0+2", "There are no dice to roll, so type =2."),
    ],
)
def test_how_to_type(notation, advice):
    assert how_to_type(parse_dice(notation)) == advice


def chains(rolled):
    """Each die's term and faces, with what a single ! brought joined to it."""
    flat = rolled.flat_faces
    for term in rolled.dice.terms:
        for _ in range(term.rolled):
            rerolled = [flat.pop(0)] if flat[0] in term.rerolls else []
            faces = [flat.pop(0)]
            while term.explosion and faces[-1] == term.sides:
                faces.append(flat.pop(0))
            yield term, rerolled, faces


@given(real_rolls)
def test_a_real_roll_reads_back_from_its_faces_or_its_total(rolled):
    typed = ", ".join(
        "".join(f"{face}>" for face in rerolled) + "+".join(map(str, faces))
        for _, rerolled, faces in chains(rolled)
    )
    throw = read_roll(rolled.dice, typed, faces=True)
    assert throw == (rolled.total, rolled)
    assert read_faces(rolled.dice, throw.fallen.flat_faces) == rolled
    assert read_roll(rolled.dice, f"={rolled.total}").total == rolled.total


@given(some_dice, st.integers(0, 10_000))
def test_a_real_roll_reads_back_in_stages(dice, seed):
    rolled = roll(dice, Random(seed))
    dice_left = list(chains(rolled))
    lines = [[(rerolled or faces)[0] for _, rerolled, faces in dice_left]]
    stages = [((0, term, rerolled[0]), faces[0]) for term, rerolled, faces in dice_left if rerolled]
    for term in rolled.dice.terms:
        own = [faces for each, _, faces in dice_left if each == term]
        # A die that explodes again stays first in line, so all of one depth are asked for together.
        stages += [((depth, term), faces[depth]) for depth in range(1, 99) for faces in own if faces[depth:]]
    for stage in dict.fromkeys(stage for stage, _ in stages):
        lines.append([face for each, face in stages if each == stage])
    typed = [" ".join(map(str, line)) for line in lines]
    for sent in range(1, len(typed)):
        with pytest.raises(Unfinished):
            read_roll(dice, THEN.join(typed[:sent]))
    assert read_roll(dice, THEN.join(typed)).fallen == rolled


@settings(max_examples=200)
@given(
    some_dice,
    st.text()
    | st.lists(st.sampled_from([*"0123669+->=, ", "10", THEN, "sun", "٣"]), max_size=8).map("".join),
    st.booleans(),
    st.sampled_from([(), (), SKY]),
)
def test_any_text_gives_a_possible_roll_or_a_refusal(dice, typed, faces, symbols):
    with suppress(WrongAnswer):
        assert dice.odds.can_roll(read_roll(dice, typed, faces=faces, symbols=symbols).total)
