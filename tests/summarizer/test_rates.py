import pytest
from hypothesis import given
from hypothesis import strategies as st

from compressor.errors import SettingError
from compressor.types import Length
from summarizer.rates import load_rates

PAPER = """rule = [
  { from = 0, to = 4, remove = 0 },
  { from = 30, keep = 0.4 },
  { from = 5, remove = 0.3 },
  { from = 10, to = 19, remove = 0.35 },
  { from = 20, to = 29, remove = 0.45 },
]
"""
TWO_RULES = """# Short sentences stay whole; see [[rule]] below.
lower_bound = 0.5

[[rule]]
from = 1
to = 9
keep = 1

[[rule]]
from = 10
remove = 0.3
"""


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8", rate=None):
        path = tmp_path / "rates.toml"
        path.write_bytes(text.encode(encoding))
        return load_rates(str(path), rate)

    return write_and_load


@pytest.mark.parametrize(
    ("words", "fewest", "most"),
    [
        (0, 0, 0),
        (1, 1, 1),
        (4, 4, 4),
        (5, 3, 3),
        (9, 5, 6),
        (10, 5, 6),
        (19, 10, 12),
        (20, 9, 11),
        (30, 10, 12),
    ],
)
def test_the_papers_table(words, fewest, most):
    assert load_rates().length(words) == Length(fewest, most)


def test_the_papers_removals_round_up_exactly():
    rates = load_rates("paper")
    for words in range(5, 500):
        percent = 60 if words >= 30 else 45 if words >= 20 else 35 if words >= 10 else 30
        assert words - rates.length(words).maximum == (words * percent + 99) // 100


def test_light_keeps_about_three_quarters():
    assert [load_rates("light").length(words).maximum for words in (4, 8, 15, 20, 40)] == [4, 7, 12, 15, 30]


@given(st.integers(1, 100), st.integers(1, 300))
def test_one_share_is_exact(percent, words):
    length = load_rates(rate=percent / 100).length(words)
    assert length.maximum == max(1, percent * words // 100)
    assert length.minimum == (4 * length.maximum + 4) // 5


@pytest.mark.parametrize("rate", [0, -0.5, 1.01, 50, float("nan"), float("inf")])
def test_a_bad_share_is_refused(rate):
    with pytest.raises(SettingError, match="share of words to keep"):
        load_rates(rate=rate)


def test_an_unknown_name_lists_the_valid_ones():
    with pytest.raises(SettingError, match="'lihgt'; use paper, light, own or"):
        load_rates("lihgt")


def test_a_file_sets_the_rules_and_the_lower_bound(load):
    rates = load(TWO_RULES.replace("\n", "\r\n"), "utf-8-sig")
    assert (rates.length(9), rates.length(10)) == (Length(5, 9), Length(4, 7))
    assert load(TWO_RULES, rate=0.4).length(20) == Length(4, 8)


def test_the_signature_follows_the_rules_alone(load):
    assert load(PAPER).signature == "paper"
    others = [load(f"lower_bound = 0\n{PAPER}"), load(TWO_RULES), load_rates(rate=0.5), load_rates("light")]
    assert len({"paper", *(rates.signature for rates in others)}) == 5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("from = 10", "from = 13", "line 10: gap.* 10 to 12 words"),
        ("from = 10", "from = 9", "line 10: overlap: the rule at line 4"),
        ("from = 1\n", "from = 2\n", "line 5: gap.* of 1 words"),
        ("remove = 0.3", "remove = 0.3\nto = 50", "line 12: gap.*more than 50"),
        ("remove = 0.3", "remove = 30", "line 11: remove is 30; give a share"),
        ("remove = 0.3", 'remove = "30%"', "line 11: remove is '30%'"),
        ("remove = 0.3", "remove = nan", "line 11: remove is NaN"),
        ("remove = 0.3", "remove = 1.0", "line 11: .*leave no word"),
        ("remove = 0.3", "remove = 0,3", "not valid TOML.*line 11"),
        ("remove = 0.3", "remov = 0.3", "line 11: .*'remov'"),
        ("remove = 0.3", "remove = 0.3\nlower_bound = 1", "line 12: .*above the first rule"),
        ("remove = 0.3", "", "line 9: .*either remove or keep"),
        ("keep = 1", "keep = true", "line 7: keep is True"),
        ("from = 10", "", "line 9: a rule needs from"),
        ("from = 10", "from = 9.5", "line 10: from is 9.5"),
        ("to = 9", "to = 0", "line 6: to is 0"),
        ("lower_bound = 0.5", "lower_bound = 80", "line 2: lower_bound is 80"),
        ("\n[[rule]]", "\n[[rules]]", "line 4: unknown key 'rules'"),
        (TWO_RULES, "", "at least one"),
    ],
)
def test_a_fault_names_its_line(load, old, new, message):
    with pytest.raises(SettingError, match=rf"rates\.toml.*{message}"):
        load(TWO_RULES.replace(old, new))


def test_a_fault_in_an_inline_table_names_its_line(load):
    with pytest.raises(SettingError, match="line 6: overlap: the rule at line 5"):
        load(PAPER.replace("to = 19", "to = 20"))


def test_own_allows_any_length_and_auto_is_the_papers_table():
    assert (load_rates("own").length(30).minimum, load_rates("own").length(30).maximum) == (1, 30)
    assert load_rates("own", 0.5) == load_rates("paper", 0.5)
    assert load_rates("auto") == load_rates("paper")
