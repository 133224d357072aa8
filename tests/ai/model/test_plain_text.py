import pytest

from ai.plain_text import json_object, plain


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("You spent **85 EGP** today", "You spent 85 EGP today"),
        ("صرفت **85** و**90**", "صرفت 85 و90"),
        ("## Tips\n* cook\n* walk", "Tips\n• cook\n• walk"),
        ("Send `/export csv`", "Send /export csv"),
        ("```text\nlunch 120\n```", "lunch 120"),
        ("See [the rates](https://example.com/a)", "See the rates (https://example.com/a)"),
        ("<think>a plan\nof mine</think>\nHello", "Hello"),
        ("<think>not finished yet", ""),
        ("a\0b", "ab"),
    ],
)
def test_markup_is_taken_out(written, shown):
    assert plain(written) == shown


@pytest.mark.parametrize(
    "text",
    ["x < y & <b>z and *w_ [q](r", "2**3 + 4**5", "card **** 1234 or **5678", "5 * 3 * 2", "# 1 fan", "- 50", "a_b_c"],
)
def test_what_may_not_be_markup_stays(text):
    assert plain(text) == text


def test_a_json_object_is_found_among_a_models_other_words():
    assert json_object('<think>{so}</think>Here:\n```json\n{"a": {}}\n```') == '{"a": {}}'
    assert json_object("I cannot.") == ""
