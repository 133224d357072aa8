import pytest

from ai.memory.claims import names_in, read_claim


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("my rent is 4,000 a month", "the rent is now 4500"),
        ("my rent is 4000 EGP", "my rent went up to 5000"),
        ("my dentist is called Rasha", "my dentist's name is Nour"),
        ("my dentist is Rasha", "my new dentist is nour"),
        ("my dentist is Rasha", "my dentist is Dr Nour"),
        ("I live in Tanta", "I moved to Suez"),
        ("I work at the port", "I work for Orange"),
        ("my salary comes on the 25th", "my salary comes on the 1st"),
        ("the cleaner comes on Monday", "the cleaner comes on Thursday"),
        ("my favourite drink is tea", "my favourite drink is mango juice"),
        ("my car is red", "my car is black"),
        ("I like olives", "I don't like olives any more"),
        ("my name is Sam", "my name is Samir"),
        ("اشتراك النادي ٩٠٠ كل شهر", "اشتراك النادي بقى 1100"),
        ("ايجاري 3000 ريال", "الإيجار صار 3500"),
        ("البواب اسمه عوض", "البواب الجديد اسمه رجب"),
        ("اسم البواب عوض", "البواب اسمه رجب"),
        ("البواب اسمه عوض", "البواب بقى رجب"),
        ("انا ساكن في طنطا", "انا ساكن في السويس"),
        ("مرتبي بينزل يوم 25", "مرتبي بقى بينزل يوم 28"),
        ("بحب الزيتون", "مش بحب الزيتون"),
    ],
)
def test_a_newer_fact_replaces_the_one_it_contradicts(older, newer):
    assert read_claim(newer).replaces(read_claim(older))


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("my cat is called Loza", "my dog is called Rex"),
        ("my dentist is Rasha", "my dentist's phone is 0100200"),
        ("my dentist is Rasha", "my dentist is expensive"),
        ("my rent is 4000", "my rent is on the 5th"),
        ("my rent is 4000", "the shop's rent is 9000"),
        ("the rent of flat 12 is 4000", "the rent of flat 14 is 5000"),
        ("I'm allergic to nuts", "I'm now allergic to fish"),
        ("I like tea", "I like coffee"),
        ("my son Ali is 5", "my son Omar is 7"),
        ("my friend is called Ali", "my friend is called Omar"),
        ("I live in Tanta", "my mother lives in Suez"),
        ("I live in Tanta", "I work at the port"),
        ("I swim on Monday", "I also swim on Friday"),
        ("my car is red", "my car is now insured"),
        ("I'm saving 9000 for a bike", "I'm saving 20000 for a trip"),
        ("قسط الشقة 5000", "قسط المدرسة 3000"),
        ("عندي حساسية من اللبن", "عندي حساسية من السمك"),
        ("اخويا اسمه علي", "اخويا اسمه عمر"),
        ("بنتي اسمها ليلى", "مراتي اسمها هدى"),
        ("الايجار 4000", "الايجار يوم 5"),
        ("🙂", "🎉"),
    ],
)
def test_facts_that_can_both_be_true_both_stand(older, newer):
    assert not read_claim(newer).replaces(read_claim(older))


@pytest.mark.parametrize(
    ("fact", "asked", "names"),
    [
        ("my dentist is called rasha", "dentist", ["rasha"]),
        ("Rasha has the spare key", "the spare key", ["rasha"]),
        ("مفتاح الشقة مع سنارجلبي", "سنارجلبي", ["سنارجلبي"]),
        ("I spent a lot on lunch", "spent a lot", []),
    ],
)
def test_the_names_in_a_fact_are_found(fact, asked, names):
    assert names_in(fact, asked) == names
