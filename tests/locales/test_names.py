import pytest

from locales.names import is_spelt_as


@pytest.mark.parametrize(
    ("arabic", "latin"),
    [
        *[("هبة", "HEBA MOHAMED ALI"), ("هبه", "Hiba"), ("محمد", "MOHAMMED"), ("أحمد سمير", "Ahmad"), ("علي", "Ali")],
        *[("مصطفى", "Mostafa"), ("يوسف", "YOUSSEF"), ("خالد", "Khalid"), ("سارة", "Sarah"), ("عمر", "Omar")],
        *[("حسين", "Hussein"), ("نور", "Nour"), ("دعاء", "Doaa"), ("حسام", "Hossam"), ("عبدالله", "Abdullah")],
    ],
)
def test_a_name_is_known_in_the_other_script(arabic, latin):
    assert is_spelt_as(arabic, latin)
    assert is_spelt_as(latin, arabic)


@pytest.mark.parametrize(
    ("one", "other"),
    [("أمير", "Amira"), ("حسن", "Hussein"), ("حسين", "Hassan"), ("محمد", "Mahmoud"), ("Ali", "Ali"), ("", "هبة")],
)
def test_two_names_are_not_taken_for_one(one, other):
    assert not is_spelt_as(one, other)
