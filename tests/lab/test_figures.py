import pytest

from houserule.lab.figures import within_sentence


@pytest.mark.parametrize(
    ("label", "wanted"),
    [("Dice rolled", "dice rolled"), ("A side's CP", "a side's CP"), ("CP spent", "CP spent"), ("D6s", "D6s")],
)
def test_a_label_within_a_sentence_keeps_the_capitals_of_an_abbreviation(label, wanted):
    assert within_sentence(label) == wanted
