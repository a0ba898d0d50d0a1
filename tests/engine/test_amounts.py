import pytest

from houserule.engine.amounts import Amount


@pytest.mark.parametrize(
    ("written", "amount", "mean", "printed"),
    [
        (3, Amount(3), 3, "3"),
        ("0", Amount(0), 0, "0"),
        ("d3", Amount(0, 1, 3), 2, "D3"),
        ("1D6", Amount(0, 1, 6), 3.5, "D6"),
        ("D6 + 1", Amount(1, 1, 6), 4.5, "D6+1"),
        ("2D6-2", Amount(-2, 2, 6), 5, "2D6-2"),
    ],
)
def test_amounts_are_read_averaged_and_printed(written, amount, mean, printed):
    assert Amount.parse(written) == amount == Amount.parse(printed)
    assert (amount.mean, str(amount)) == (mean, printed)


@pytest.mark.parametrize("written", ["", "D", "-1", "1.5", "0D6", "21D6", "D1", "D101", "D6+", "many", "9" * 5000])
def test_what_is_no_amount_is_refused(written):
    with pytest.raises(ValueError, match="roll"):
        Amount.parse(written)
