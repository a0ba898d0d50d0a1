import pytest

from houserule.bots import new_bot, spelt_out
from houserule.bots.weights import Weights
from houserule.engine.decisions import Choose, Option
from houserule.engine.errors import HouseruleError
from houserule.engine.prospects import Prospect


def offer(*prospects):
    options = [Option("kind", index) for index in range(len(prospects))]
    return Choose("rule", 0, "topic", options, foresight=lambda _: prospects)


@pytest.mark.parametrize(
    ("bot", "choice"), [("standard", 0), ("aggressive", 1), ("cautious", 2), ("objective-minded", 3)]
)
def test_each_style_has_its_own_taste(bot, choice):
    # To standard these are worth 14, 12, 10 and 8.
    options = Prospect(deals=20, risks=10), Prospect(deals=30, risks=30), Prospect(deals=10), Prospect(progress=8)
    assert new_bot(bot, 0, 0).decide(offer(*options)) == choice


@pytest.mark.parametrize(
    "typed", ["standard:risks=0.3,later=1", "Standard: Risks = 0,3; later=1.0", "standard:later=1, risks=.3,"]
)
def test_weights_can_be_typed(typed):
    assert new_bot(typed, 0, 0).weights == Weights(risks=0.3, later=1)


@pytest.mark.parametrize(
    "content",
    [b"[weights]\nrisks = 0.3\n", "[Weights]\r\nRisks = 0,3\r\n".encode("utf-16"), b'\xef\xbb\xbfrisks = "0.3"'],
)
@pytest.mark.parametrize("prefix", ["standard:", ""])
def test_weights_can_be_in_a_file(content, prefix, tmp_path):
    (file := tmp_path / "a=b.toml").write_bytes(content)
    name = spelt_out(f"{prefix}{file}")
    file.unlink()
    assert new_bot(name, 0, 0).weights == Weights(risks=0.3)


def test_weights_change_the_style_that_they_follow():
    assert new_bot("objective-minded:risks=2", 0, 0).weights == Weights(progress=3, risks=2)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("standard:risk=1", "Did you mean 'risks'"),
        ("standard:risks=-1", "from 0 to 1000"),
        ("standard:risks=nan", "from 0 to 1000"),
        ("standard:risks=lots", "not 'lots'"),
        ("standard:risks", "give risks a number"),
        ("standard:risks=1,risks=2", "twice"),
        ("standard:absent.toml", "no such file"),
        ("standrad:absent.toml", "Did you mean 'standard'"),
        ("naive:3", "takes nothing"),
    ],
)
def test_a_mistake_in_a_name_is_explained(name, message):
    with pytest.raises(HouseruleError, match=message):
        spelt_out(name)


def test_reasons_are_the_weighted_parts():
    reasoned = new_bot("standard", 0, 0).reason(offer(Prospect(), Prospect(deals=10, later=20, risks=5, chance=0.5)))
    assert reasoned.answer == 1
    assert dict(reasoned.weighed[1].parts) == pytest.approx({"damage now": 5, "damage later": 7, "danger": -3})
    assert reasoned.weighed[1].score == pytest.approx(9)
