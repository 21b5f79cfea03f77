import pytest

from racedsl.dice import DiceError, parse_dice


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("d20", "1d20"),
        ("3D6 + 2", "3d6+2"),
        (" 3 d 6\u00a0+\t2 ", "3d6+2"),
        ("2+3d6", "3d6+2"),
        ("1d20-1d4", "1d20-1d4"),
        ("1d20 − 1d4 – 2 — 1", "1d20-1d4-3"),
        ("1d6+-2", "1d6-2"),
        ("-1d4", "-1d4"),
        ("2d20KH", "2d20kh1"),
        ("2d20kl1", "2d20kl1"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6dl1"),
        ("4d6dh", "4d6dh1"),
        ("d%", "1d100"),
        ("4df", "4dF"),
        ("D66", "1d66"),
        ("d[2,3,3,4,4,5]", "1d[2,3,3,4,4,5]"),
        ("2D [ +2, 0, −1, 0 ] kh1 - 1", "2d[-1,0,0,2]kh1-1"),
        ("d[1,2] + 2d[2,1] + d[1,1,2]", "3d[1,2]+1d[1,1,2]"),
        ("3d6!", "3d6!"),
        ("4d6!!kh3", "4d6!!kh3"),
        ("4d6ro1!!kh3", "4d6!!ro1kh3"),
        ("5k3ro1+1k1ro1", "6k4ro1"),
        ("2d6ro2ro1", "2d6ro1ro2"),
        ("5K3+3", "5k3+3"),
        ("5k3 + 1k1", "6k4"),
        ("14k12", "14k12"),
        ("3k3 Unskilled", "3k3ne"),
        ("5k3 emphasis + 2", "5k3ro1+2"),
        ("2d6*10", "2d6*10"),
        ("2d6x10", "2d6*10"),
        ("10 × 2d6", "2d6*10"),
        ("2d6*-2", "-2d6*2"),
        ("(2d6+3)*10", "2d6*10+30"),
        ("1d20-(1d4+1)", "1d20-1d4-1"),
        ("(3)d6", "3d6"),
        ("1k1-3k2", "(-2)k(-1)"),
        ("7", "7"),
        ("1d6*0", "0"),
    ],
)
def test_reads_and_writes(written, canonical):
    dice = parse_dice(written)
    assert str(dice) == canonical
    assert parse_dice(canonical) == dice


@pytest.mark.parametrize(
    ("written", "cause", "way_out"),
    [
        ("4d6kh3ro1", "could be rerolled before keeping or after", "write 4d6ro1kh3"),
        ("4d6ro1k3ro2", "could be rerolled before keeping or after", "write 4d6ro1ro2kh3"),
        ("4d6dl1 emphasis", "could be rerolled before dropping or after", "write 4d6ro1dl1"),
        ("4d6kh3!!", "could explode before keeping or after", "write 4d6!!kh3"),
        ("5k3+1k1ro1", "make one pool", "write 6k4ro1"),
        ("5k3+1k1ne", "make one pool", "write 6k4ne"),
        ("5d10!k3", "dice rollers disagree on 5d10!kh3", "write 5k3 for roll and keep"),
        ("4d6kh3!", "a new die or add to the old one", "write 4d6!!kh3"),
        ("2d6r1", '"r1" rerolls once in some dice rollers and without end in others', "write 2d6ro1"),
        ("2d6ro", "does not say which face", "2d6ro1"),
        ("2d6ro<2", "disagree on which faces", "2d6ro1ro2"),
        ("2d6ro7", "a d6 never shows 7", "2d6ro1"),
        ("d1!", "a d1 would explode for ever", "d6!"),
        ("4dF!", "a dF can't explode", "3d6!"),
        ("5k3!", "explode already", "as in 5k3"),
        ("d6!!!", "explode twice", "3d6!!"),
        ("4d6d1", "could drop dice or add one", "4d6dl1 to drop the lowest, or 4d6+d1"),
        ("4d6kh3kl1", "4d6kh3 already says which dice to keep", "keep or drop once"),
        ("", "there are no dice here", "3d6+2"),
        ("banana", 'I can\'t read "banana" as dice', "3d6+2"),
        ("2d6 + Luck Bonus", 'I can\'t read the "Luck Bonus" in "2d6 + Luck Bonus"', "3d6+2"),
        ("2d6 3", "something is missing between 6 and 3", "2d6+3"),
        ("2d6+", "stops too soon", "3d6+2"),
        ("3d", "how many sides", "3d6"),
        ("5k", "how many dice to keep", "5k3"),
        ("1.5d6", "not all whole numbers", "whole numbers"),
        ("1d6/2", "not all whole numbers", "whole numbers"),
        ("(2d6+3", "a bracket is never closed", "(2d6+3)*10"),
        ("1d6*1d6", "can't be multiplied by dice", "2d6*10"),
        ("d[1 2 3]", "missing between 1 and 2", "with commas between"),
        ("d[1,2] 3 4", "missing between 3 and 4", "2d6+3"),
        ("d[1,2", "a ] after", "d[2,3,3,4,4,5]"),
        ("d{1,2}", "need a [ before", "d[2,3,3,4,4,5]"),
        ("d[1-3,4]", "one whole number", "list every face"),
        ("d[1,,2]", "left empty", "a blank face is 0"),
        ("d[6]", "only one face", "d6"),
        ("d[1,2]!", "a d[1,2] can't explode", "3d6!"),
        ("d[2,4]ro3", "never shows 3", "1d[2,4]ro2"),
        ("d[0,-1000001]", "too large for a face", "1,000,000"),
        pytest.param(f"d[{'1,' * 100}1]", "too many faces", "100 faces", id="faces"),
        ("d0", "can't have 0 sides", "d10"),
        ("d10001", "can't have 10,001 sides", "10,000 sides"),
        ("600d6+401d8", "too many dice", "1,000 dice"),
        ("1d6+9999999999", "too large", "1,000,000,000"),
        ("1d6*100000*100000", "multiplier of these dice is too large", "1,000,000,000"),
        pytest.param("+".join(f"d{n}" for n in range(2, 23)), "too many kinds", "20 kinds", id="kinds"),
        pytest.param("(" * 400 + "d6" + ")" * 400, "too many brackets", "20 deep", id="brackets"),
        pytest.param("9" * 5000, "too long", "1,000 characters", id="length"),
    ],
)
def test_refuses_with_a_cause_and_a_way_out(written, cause, way_out):
    with pytest.raises(DiceError) as refusal:
        parse_dice(written)
    assert cause in refusal.value.message
    assert way_out in refusal.value.hint
