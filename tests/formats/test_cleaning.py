import numpy as np

from lexiloom.formats.cleaning import text_of


def test_missing_values_have_no_text():
    cells = [None, float("nan"), np.float32("nan"), np.datetime64("NaT", "s"), 0, 2.5, "nan"]
    assert list(map(text_of, cells)) == ["", "", "", "", "0", "2.5", "nan"]
