"""Short questions, put together from the words that programs may rely on."""

import random
from fractions import Fraction

import pytest

from chiabai_bot.features.odds.reading import Context, Exercise, Readings, read_exercise, reader
from chiabai_bot.features.odds.reading.lexicon import unaccented
from chiabai_engine.cards import STANDARD_CARDS
from chiabai_engine.odds.algebra import CERTAIN, AllOf, AnyOf, Chance, CountOf, Within
from chiabai_engine.odds.counter import solve
from tests.support.cases import read_cases
from tests.support.meanings import meaning

# The ranks and suits of each kind, with its names in English and in Vietnamese.
KINDS = [
    ("A", "cdhs", "aces|ace cards|A", "át|lá Át|con xì|quân ách"),
    ("K", "cdhs", "kings|K", "K|lá già|cây K"),
    ("7", "cdhs", "sevens", "lá 7|con bảy|lá số 7"),
    ("", "h", "heart cards|cards of hearts", "lá cơ|con chất cơ|lá bài ♥"),
    ("", "c", "club cards", "lá tép|quân chuồn|cây nhép"),
    ("", "dh", "red|red cards|reds", "lá đỏ|lá màu đỏ"),
    ("JQK", "cdhs", "face cards|faces|court cards", "lá hình|con tây|lá đầu người"),
    ("JQK", "cs", "black picture cards", "lá hình đen|quân tây màu đen"),
    ("T", "dh", "red tens", "lá 10 đỏ|con mười màu đỏ"),
    ("Q", "s", "Qs|Q♠|queens of spades", "Qb|Q♠|đầm bích|lá Q chất bích"),
]
# The least and the most that each form allows, with its wordings.
COUNTS = [
    (1, 1, "1 {}|exactly one {}|only 1 {}", "1 {}|đúng một {}|chỉ có 1 {}"),
    (2, 2, "2 {}|just two {}", "2 {}|hai {}|chính xác 2 {}"),
    (1, None, "at least 1 {}|1+ {}|one or more {}", "ít nhất 1 {}|từ 1 {} trở lên|hơn 0 {}"),
    (2, None, "over 1 {}|≥ 2 {}|2 {} or more", "tối thiểu hai {}|không dưới 2 {}|trên 1 {}"),
    (0, 1, "at most 1 {}|fewer than 2 {}|up to one {}", "không quá 1 {}|1 {} trở xuống|dưới 2 {}"),
    (1, 2, "1 to 2 {}|between 1 and 2 {}|1 or 2 {}", "từ 1 đến 2 {}|1-2 {}|1 hoặc 2 {}"),
    (0, 0, "no {}|without {}|zero {}", "không có {}|ko {}|chẳng có {} nào"),
]
VERBS = ("||with |get |there are ", "||có |được |ra ")
JOINERS = {AllOf: (" and | but |, | & ", " và | nhưng |, "), AnyOf: (" or ", " hoặc | hay ")}
GIVEN = (" given |, given that | if ", " biết |, biết rằng | nếu | với điều kiện ")
SIZES = (
    "{q} in {n}|{q} among {n} cards|in {n} cards, {q}|draw {n} cards, {q}|{n} cards, {q}"
    "|What is the probability of {q} in {n} draws from a deck of 52 cards?",
    "{q} trong {n} lá|{q} khi rút {n} lá|trong {n} lá, {q}|rút {n} lá từ bộ bài, {q}|{n} lá, {q}"
    "|Xác suất để {q} trong {n} lần rút là bao nhiêu?",
)
# With a word more, each of these has the meaning that it would have in an exercise.
ONLY_AS_RELEASED = {
    "probability of at least two red face cards given that a hearts when drawing 7 cards",
    "xac suat ba tay la bao nhieu?",
    "ba tây trong 3 lá",
    "three black in 1 draws",
    "get 3 heart cards",
    "Five cards with a spade",
    "♠ but an ace",
    "4 cards with black nine and has diamonds",
    "2 lá không đỏ",
    "2 đỏ trong 1 lá",
    "5 lá có hình",
    "5 cards with aces",
}


def cards(ranks, suits):
    return frozenset(
        card
        for card in STANDARD_CARDS
        if card.suit.value in suits and (not ranks or card.rank.code in ranks)
    )


def random_question(chance, language):
    def one_of(wordings):
        return chance.choice(wordings[language].split("|"))

    kinds = chance.sample(KINDS, 3)

    def condition():
        (ranks, suits, *names), (least, most, *forms) = kinds.pop(), chance.choice(COUNTS)
        text = one_of(VERBS) + one_of(forms).format(one_of(names))
        return text, Within(CountOf(cards(ranks, suits)), least, most)

    (text, event), given = condition(), CERTAIN
    if chance.random() < 0.5:
        join, (more, other) = chance.choice([AllOf, AnyOf]), condition()
        text, event = text + one_of(JOINERS[join]) + more, join((event, other))
    if chance.random() < 0.3:
        more, given = condition()
        text += one_of(GIVEN) + more
    size = chance.choice([2, 3, 5, 13])
    return one_of(SIZES).format(q=text, n=size), size, Chance(event, given)


@pytest.mark.parametrize("language", [0, 1], ids=["en", "vi"])
def test_any_short_question_means_what_its_words_say(language):
    chance = random.Random(language)
    for _ in range(400):
        text, size, ask = random_question(chance, language)
        bare = " ".join(map(unaccented, text.split()))
        for typed in (text, text.upper(), bare):
            outcome = read_exercise(typed)
            assert isinstance(outcome, Exercise), typed
            problem = outcome.parts[0].problem
            assert (problem.sampling.stages, problem.ask) == ((size,), ask), typed


@pytest.mark.parametrize("language", [0, 1], ids=["en", "vi"])
def test_the_grammar_of_exercises_gives_a_short_question_no_other_meaning(language, monkeypatch):
    """It reads one that has a word more, such as `hãy` or `find`."""
    chance = random.Random(language)
    texts = [random_question(chance, language)[0] for _ in range(300)]
    texts += [text for text, _ in read_cases("released-questions.tsv")[language::2]]
    expected = list(map(meaning, texts))
    monkeypatch.setattr(reader, "read_short", lambda *_: None)
    found = list(map(meaning, texts))
    assert sum(each is not None for each in found) > len(texts) / 2
    for text, short, exercise in zip(texts, expected, found, strict=True):
        assert exercise in (short, None) or text in ONLY_AS_RELEASED, text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("2, 3 or 4 aces in 5", "2257/54145"),
        ("2 or more than 2 kings in 5", "2257/54145"),
        ("2 hoặc 4 lá át trong 5 lá", "309/7735"),
        ("red or black face card", "3/13"),
        ("king or queen of hearts in 1", "1/26"),
        ("2 lá có hình và 1 lá át", "99/1547"),
        ("được 10 đỏ khi rút 1 lá", "1/26"),
        ("K, Q trong 1 lá", "2/13"),
        ("get a ♠ in 1", "1/4"),
        ("a card of hearts", "1/4"),
        ("lá bài tây màu đỏ", "1/2"),
        ("cả 4 át", "1/270725"),
        ("khi rút 2 lá át", "1/221"),
        ("có tất cả át trong 13 lá", "11/4165"),
        ("without a king or a queen in 2", "473/663"),
        ("What is the probability of getting two aces?", "1/221"),
        ("Rút 13 lá, tính xác suất có tất cả lá át", "11/4165"),
        ("Rút 5 lá. Tính xác suất có tất cả lá cơ.", "33/66640"),
        ("Rút 5 lá, tính xác suất có cả át cơ và K cơ", "5/663"),
        ("bốc được 2 lá tép nhưng 1 lá rô", "39/850"),
    ],
)
def test_a_text_that_only_looks_short_is_read_for_its_sense(text, answer):
    (part,) = read_exercise(text).parts
    assert solve(part.problem) == Fraction(answer)


@pytest.mark.parametrize(
    "text",
    [
        "2 cơ trong 5 lá",
        "two 7s in 5",
        "no aces or kings and 1 queen or 2 jacks",
        "a red face card or king",
        "có 4 lá át, rút được lá đỏ",
        "draw 2 cards with jokers, at least 1 king",
        "Rút 2 lá, tính xác suất có 1 lá đỏ và 1 lá át",
        "Rút 2 lá, tính xác suất là lá cơ",
        "Tính xác suất được 3 tây khi rút 3 lá",
        "Xác suất được lá K, lá cơ, lá đỏ khi rút 1 lá",
        "rut 2 la, la sau do",
        "rut 2 la, sau la co",
        "Xác suất để 3 lá bài tây màu đen; có 2 lá đỏ",
        "over a nine in 1",
        "probability of a king if there are no jokers",
        "rút 1 lá dưới 5 màu đỏ",
        "rút 2 lá trên 7 màu đỏ",
        "chance of a heart, no jokers",
        "lá cơ nhưng không có hình",
        "xác suất có 2 lá đỏ; có ít nhất 1 át khi rút 3 lá",
        "What is the probability of a king, if there are 4 kings?",
    ],
)
def test_a_short_text_that_may_mean_two_things_gets_no_number(text):
    assert not isinstance(read_exercise(text), Exercise)


@pytest.mark.parametrize("opening", ["", "Rút 5 lá. Tính xác suất có "])
def test_the_letter_c_is_the_suit_that_the_other_letters_say(opening):
    def answers(other_cards):
        outcome = read_exercise(f"{opening}Kc và {other_cards} và không có tép")
        readings = outcome.readings if isinstance(outcome, Readings) else [outcome]
        return {solve(each.parts[0].problem) for each in readings}

    assert answers("Qr") == {Fraction(37, 12376)}
    assert answers("Qd") == {0}


def test_the_letter_c_among_both_sets_of_letters_is_offered_both_ways():
    assert isinstance(read_exercise("Kc or Qr or Jd in 1"), Readings)


def test_a_size_that_is_assumed_can_be_changed():
    (part,) = read_exercise("at least 1 ace", Context(assumed_size=2)).parts
    assert (part.size_is_assumed, solve(part.problem)) == (True, Fraction(33, 221))
