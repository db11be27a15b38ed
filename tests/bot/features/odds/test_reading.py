import csv
import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from chiabai_bot.features.odds.reading import (
    Context,
    Exercise,
    Figure,
    OpenPart,
    Readings,
    Reason,
    Refused,
    Unplaced,
    read_exercise,
)
from chiabai_bot.features.odds.reading.normal_form import normal_form
from chiabai_bot.features.odds.restatement import restate
from chiabai_bot.i18n.translator import translator_for
from chiabai_engine.cards import STANDARD_CARDS, Joker
from chiabai_engine.odds.algebra import AnyOf
from chiabai_engine.odds.counter import solve
from tests.support.meanings import meaning
from tests.support.problems import problems


def read_cases(name):
    with (Path(__file__).parents[3] / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


CASES = read_cases("exercises.tsv")
ANSWERED = [case["question"] for case in CASES if case["key"] != "error"]


def only_part(text, context=None):
    outcome = read_exercise(text, context)
    assert isinstance(outcome, Exercise), (text, outcome)
    (part,) = outcome.parts
    return part


def answers(outcome):
    return [str(solve(part.problem)) for part in outcome.parts]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_each_case_has_its_answer(case):
    if case["key"] == "error":
        assert read_exercise(case["question"]).code == case["answer"]
        return
    result = solve(only_part(case["question"]).problem)
    if case["key"] == "independent":
        assert result is (case["answer"] == "true")
    elif case["key"] == "distribution":
        pairs = [[Fraction(n) for n in pair.split(":")] for pair in case["answer"].split()]
        assert result.mean == sum(value * chance for value, chance in pairs)
        assert result.variance == sum(v * v * chance for v, chance in pairs) - result.mean**2
    elif case["key"] in ("mean", "variance"):
        assert getattr(result, case["key"]) == Fraction(case["answer"])
    else:
        assert result == Fraction(case["answer"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Draw a card. Find the chance of: (i) a club, (ii) a red ten.", ["1/4", "1/26"]),
        (
            "Câu 3: Rút $2$ lá. Tính xác suất để:\na) cả hai đều đen;\nb) có át.",
            ["25/102", "33/221"],
        ),
        ("Rút 1 lá. Tính xác suất lá đó vừa là lá rô, vừa là lá J, Q hoặc K.", ["3/52"]),
        ("Draw 2 cards. There are 4 jacks. Find the chance that both are jacks.", ["1/221"]),
        ("All the red kings are removed. Draw a card. Find the chance of a king.", ["1/25"]),
        ("You draw a king and keep it. What is the chance of drawing a queen?", ["4/51"]),
        ("Draw a card. Find the chance of a face card (J, Q, K, A).", ["4/13"]),
        ("Draw 2 cards. Find the chance that one is a king and the other is a club.", ["1/26"]),
        ("Rút 1 lá. Gọi A là biến cố “được lá cơ”. Tính \\(P(\\overline{A})\\).", ["3/4"]),
        ("Lật từng lá. Tính xác suất cần lật đúng 3 lá để được 1 lá K.", ["376/5525"]),
        ("Bạn An rút 1 lá. Tính xác suất An rút được lá bích.", ["1/4"]),
        ("What is the chance of drawing a king twice?", ["1/221"]),
        ("How many poker hands of five cards can be dealt?", ["2598960"]),
        ("Find the chance that the third card is the first club.", ["247/1700"]),
        ("2 or 3 black cards", ["1625/2499"]),
        ("khong co la co nao trong 5 la", ["2109/9520"]),
        ("từ 1 đôi trở lên", ["1271/2548"]),
    ],
)
def test_an_exercise_is_read_as_printed(text, expected):
    for variant in (text, unicodedata.normalize("NFD", text), text.replace("\n", "\r\n")):
        assert answers(read_exercise(variant)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 cơ trong 5 lá", {"9139/33320", "5/52"}),
        ("A K trong 2 lá", {"8/663", "33/221"}),
        ("If the first card is a king, find the chance of drawing a king", {"1/17", "1"}),
        ("a red king or queen", {"3/26", "1/13"}),
        ("Draw 2 cards in turn. Find the chance of a king and a queen.", {"8/663", "4/663"}),
    ],
)
def test_a_doubtful_text_gives_each_reading(text, expected):
    outcome = read_exercise(text)
    assert isinstance(outcome, Readings)
    assert {answer for reading in outcome.readings for answer in answers(reading)} == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Gieo hai con xúc xắc. Tính xác suất tổng bằng 7.", Reason.DICE),
        ("Toss a coin twice. Find the chance of two heads.", Reason.COIN),
        ("Hộp có 3 bi đỏ. Lấy 1 bi.", Reason.URN),
        ("Draw a card from a deck of 36 cards. Find the chance of an ace.", Reason.OTHER_DECK),
        ("A deck has 14 hearts. Draw a card. Find the chance of a heart.", Reason.FALSE_FACT),
        ("Rút 2 lá từ bộ 52 lá.", Reason.MISSING),
        ("1 ace in 5 given 1 king in 6", Reason.CONTRADICTION),
        ("ace in 201", Reason.OUT_OF_RANGE),
        ("ace " * 600, Reason.OUT_OF_RANGE),
        ("Lan rút 1 lá. Mai rút 1 lá. Lan rút 1 lá. Tính xác suất Mai có át.", Reason.UNSUPPORTED),
        ("flush in 7", Reason.UNSUPPORTED),
        ("at least 1 banana", Reason.WORDING),
        ("ace or 2 or " * 30 + "king", Reason.WORDING),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_has_its_reason(text, reason):
    outcome = read_exercise(text)
    assert isinstance(outcome, Refused)
    assert outcome.reason is reason
    assert all(translator_for(language).phrase(outcome.cause) for language in ("vi", "en"))


@pytest.mark.parametrize("case", read_cases("phrasings.tsv"), ids=lambda case: case["kind"])
def test_each_kind_of_phrasing_has_its_answers_or_no_number(case):
    outcome = read_exercise(case["question"].replace("\\n", "\n"))
    found = answers(outcome) if isinstance(outcome, Exercise) else ["-"]
    assert found == case["answers"].split()


def test_a_remark_that_was_set_aside_is_quoted_in_a_note():
    part = only_part("Mai is bored. She draws a card. Find the chance of a club.")
    assert "Mai is bored" in str(translator_for("en").phrase(part.notes[0]))


def test_the_name_of_bai_cao_is_no_remark_but_the_rest_of_a_story_is():
    part = only_part("Mai đang buồn. Trong trò bài cào, rút 3 lá. Tính xác suất được 9 nút.")
    notes = " ".join(str(translator_for("vi").phrase(note)) for note in part.notes)
    assert "“Mai đang buồn” là lời dẫn" in notes


def test_unplaced_words_are_quoted_and_the_rest_is_only_offered():
    outcome = read_exercise("Draw a card. Find the chance of a lucky king.")
    assert isinstance(outcome, Unplaced)
    assert (outcome.words, answers(outcome.rest)) == (("lucky",), ["1/13"])


@pytest.mark.parametrize(
    "draw", ["Zebras draw nine cards apiece", "Each of Lan and Mai owns a deck to draw from"]
)
def test_five_cards_are_not_offered_for_a_draw_that_was_not_understood(draw):
    assert isinstance(read_exercise(f"{draw}. Find the chance of at least 2 aces."), Refused)


def test_a_part_that_cannot_be_read_loses_no_other():
    first, second = read_exercise("Draw a card. Find the chance of a) a zebra b) a club").parts
    assert isinstance(first, OpenPart)
    assert (first.label, second.label, solve(second.problem)) == ("a", "b", Fraction(1, 4))


def test_a_part_that_may_lean_on_an_earlier_removal_is_not_answered():
    text = "Draw a card. a) Remove the kings. Find P(a ten). b) Find P(a six)."
    first, second = read_exercise(text).parts
    assert solve(first.problem) == Fraction(1, 12)
    assert isinstance(second, OpenPart)


def test_a_value_to_be_checked_is_quoted_in_a_note():
    part = only_part("Draw a card. Show that the chance of a club is 1/3.")
    assert solve(part.problem) == Fraction(1, 4)
    assert "1/3" in str(translator_for("en").phrase(part.notes[0]))


def test_a_size_that_fits_a_small_deck_is_still_a_draw():
    red = Context(cards=tuple(card for card in STANDARD_CARDS if card.suit.value in "dh"))
    assert solve(only_part("at least 1 ace in 26", red).problem) == 1


def test_prizes_are_a_payoff():
    text = "Draw a card. You win $6 if you draw a club, and lose $1 otherwise. Find the mean score."
    assert solve(only_part(text).problem).mean == Fraction(3, 4)


def test_what_is_asked_is_kept():
    part = only_part("Find the odds against a king or a club. Round to 2 decimal places.")
    assert (part.asked.figures, part.asked.places) == ((Figure.ODDS_AGAINST,), 2)
    assert isinstance(part.problem.ask.event, AnyOf)
    part = only_part("Rút 1 lá. Xác suất được lá rô là A. 1/13 B. 0,25 C. $\\frac{1}{2}$")
    assert [choice.value for choice in part.asked.choices] == [Fraction(1, n) for n in (13, 4, 2)]


def test_the_options_are_the_context():
    assert only_part("2 aces").size_is_assumed
    jokers = Context(cards=(*STANDARD_CARDS, *Joker))
    assert solve(only_part("joker", jokers).problem) == Fraction(1, 27)
    assert solve(only_part("có át trong 2 lá", Context(replace=True)).problem) == Fraction(25, 169)


@pytest.mark.parametrize("language", ["vi", "en"])
def test_a_restated_question_reads_back_as_itself(language):
    for text in random.Random(language).sample(ANSWERED, 80):
        problem = only_part(text).problem
        restated = restate(problem, translator_for(language))
        assert meaning(restated) == [normal_form(problem)], restated


@pytest.mark.parametrize("language", ["vi", "en"])
def test_a_random_problem_reads_back_as_itself(language):
    for problem in problems(88, seed=3):
        restated = restate(problem, translator_for(language))
        assert meaning(restated) == [normal_form(problem)], restated


SWAPS = {
    "cơ": "rô",
    "đỏ": "đen",
    "át": "Q",
    "hoặc": "và",
    "không": "",
    "biết": "hoặc",
    "heart": "club",
    "king": "nine",
    "aces": "tens",
    "red": "black",
    "or": "and",
    "not": "",
    "least": "most",
    "exactly": "at least",
    "both": "neither",
    "given": "or",
    "first": "third",
    "same": "different",
    "spade": "diamond",
    "queen": "jack",
    "cùng": "khác",
    "bích": "tép",
    "đen": "đỏ",
}


def test_changing_a_word_that_matters_changes_the_reading():
    chance = random.Random(1)
    for text in chance.sample(ANSWERED, 80):
        words, before = text.split(), meaning(text)
        place = chance.randrange(len(words) + 1)
        assert meaning(" ".join([*words[:place], "zebra", *words[place:]])) is None
        for place, word in enumerate(words):
            if word in SWAPS and words[place + 1 : place + 2] not in (["hoàn"], ["trả"], ["low)?"]):
                changed = " ".join([*words[:place], SWAPS[word], *words[place + 1 :]])
                assert meaning(changed) != before, changed


def test_any_jumble_of_words_is_read_or_refused():
    chance = random.Random(2)
    for _ in range(300):
        words = chance.choice(ANSWERED).split()
        other = chance.choice(ANSWERED).split()
        text = " ".join(words[: chance.randrange(len(words) + 1)] + other[chance.randrange(3) :])
        outcome = read_exercise(text)
        assert not isinstance(outcome, Refused) or translator_for("vi").phrase(outcome.cause)


def test_two_threads_read_alike():
    texts = ANSWERED[:30]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(meaning, texts)) == list(map(meaning, texts))


@pytest.mark.parametrize(
    ("question", "with_them", "without_them"),
    [
        ("Rút 1 lá. Tính xác suất số ghi trên lá không chia hết cho 3.", "10/13", "6/13"),
        ("Rút 1 lá. Tính xác suất lá đó không phải là số chẵn.", "8/13", "4/13"),
        ("Rút 1 lá. Tính xác suất rút được lá không chia hết cho 5.", "11/13", "7/13"),
        ("Rút 1 lá. Tính xác suất số ghi trên lá không nhỏ hơn 8.", "7/13", "3/13"),
        ("Draw a card. Find the chance that the number on the card is not even.", "8/13", "4/13"),
        ("Draw a card. Find the chance that the number on the card is not 7.", "12/13", "8/13"),
        ("Draw a card. Find the chance that its number is neither even nor prime.", "5/13", "1/13"),
    ],
)
def test_a_denial_about_the_number_is_offered_with_and_without_cards_that_have_none(
    question, with_them, without_them
):
    outcome = read_exercise(question)
    assert isinstance(outcome, Readings)
    assert [answers(each) for each in outcome.readings] == [[with_them], [without_them]]


@pytest.mark.parametrize(
    ("variable", "mean"),
    [
        ("X (đồng) là số tiền người chơi thu được", -10_000),
        ("X (nghìn đồng) là số tiền người đó thu được", -10),
        ("X là số tiền người chơi thu được (đơn vị: nghìn đồng)", -10),
    ],
)
def test_a_prize_is_in_the_unit_of_its_variable(variable, mean):
    game = "Rút một lá. Nếu được lá Át thì được 26 nghìn đồng, ngược lại mất 13 nghìn đồng."
    assert solve(only_part(f"{game} Gọi {variable}. Tính E(X).").problem).mean == mean


def test_a_mean_wait_may_say_that_it_counts_the_last_card():
    question = "On average, how many cards are turned (including that card)?"
    part = only_part(f"Cards are turned until the first king. {question}")
    assert solve(part.problem).mean == Fraction(53, 5)


@pytest.mark.parametrize(
    ("game", "mean"),
    [
        ("Nếu được át thì được 13 điểm, các lá khác không được điểm. Tính số điểm trung bình.", 1),
        (
            "Mỗi lượt chơi phải trả 3 đồng. Nếu được át thì được 26 đồng, ngược lại không được gì."
            " Tính tiền lãi trung bình.",
            -1,
        ),
        (
            "Coi J, Q, K đều là 10 điểm, A là 11 điểm. Tính kỳ vọng số điểm của lá bài.",
            Fraction(95, 13),
        ),
    ],
)
def test_a_game_has_its_mean(game, mean):
    assert solve(only_part(f"Rút 1 lá. {game}").problem).mean == mean


def test_winnings_are_offered_before_and_after_a_fee():
    game = "It costs $3 to play. Draw a card. You win $26 for an ace and nothing otherwise."
    outcome = read_exercise(f"{game} Find the expected winnings.")
    assert [solve(each.parts[0].problem).mean for each in outcome.readings] == [2, -1]


@pytest.mark.parametrize(
    "prizes",
    [
        "Nếu được lá cơ thì nhà cái trả 20 đồng, ngược lại mất 4 đồng.",
        "Nam được 2 điểm nếu được lá cơ, ngược lại bố được 1 điểm.",
    ],
)
def test_what_someone_else_wins_or_pays_is_not_the_players(prizes):
    outcome = read_exercise(f"Rút 1 lá. {prizes} Tính số điểm trung bình.")
    assert not isinstance(outcome, Exercise)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (
            "Draw a card. You win $5 for an ace and -$1 otherwise. Find the expected winnings.",
            Fraction(-7, 13),
        ),
        (
            "You score 13 for a ten, and nothing otherwise. Draw a card. Find the mean score.",
            1,
        ),
        ("Cards are drawn until the two of clubs appears. Find the mean number of draws.", 26.5),
    ],
)
def test_a_variable_has_its_mean(text, mean):
    assert solve(only_part(text).problem).mean == mean


def test_a_sum_of_the_answers_terms_is_quoted_and_the_answer_offered():
    text = "Rút 2 lá. Xác suất được hai lá cùng màu là a/b (phân số tối giản). Tính a + b."
    outcome = read_exercise(text)
    assert (outcome.words, answers(outcome.rest)) == (("Tính a + b",), ["25/51"])


@pytest.mark.parametrize(
    ("prizes", "mean"),
    [
        ("You win $13 for each ace and nothing otherwise.", 3),
        ("You win $13 for each ace and lose $26 for each king.", -3),
        ("Mỗi lá át được thưởng 13 đồng.", 3),
    ],
)
def test_a_prize_for_each_card_is_added_up(prizes, mean):
    text = f"Draw 3 cards. {prizes} Find the expected winnings."
    assert solve(only_part(text).problem).mean == mean


@pytest.mark.parametrize(
    ("text", "answered"),
    [
        ("Find the chance of\n(a) two tens\n(b) two clubs\nwith replacement.", [False, True]),
        ("a) Find P(two tens).\nb) Find P(two tens). Assume replacement.", [False, True]),
        ("Find the chance of (a) two aces, (b) two clubs, with replacement.", [False, True]),
        (
            "a) Given that the first is a ten, find the chance that the second is a ten.\n"
            "b) In that case, find the chance that the second is a six.",
            [True, False],
        ),
        (
            "a) Find the chance that the sum is 20. Face cards count as 10.\n"
            "b) Find the chance that the sum is 15.",
            [True, False],
        ),
    ],
)
def test_a_part_is_not_answered_without_what_another_may_say_for_it(text, answered):
    parts = read_exercise(f"Draw 2 cards.\n{text}").parts
    assert [not isinstance(part, OpenPart) for part in parts] == answered


def test_a_mixed_number_among_the_choices_keeps_its_value():
    part = only_part("Draw 6 cards. The expected number of hearts is A. 1½ B. 2 1/2 C. 3 D. 52²")
    assert [str(choice.value) for choice in part.asked.choices] == ["3/2", "5/2", "3"]


def test_each_of_two_exercises_has_its_own_choices():
    first, second = read_exercise(
        "Câu 7. Rút 1 lá. Xác suất được lá K là\nA. 1/13\nB. 1/4\nC. 1/2\n"
        "Câu 8. Rút 1 lá. Xác suất được lá cơ là\nA. 1/4\nB. -1/13\nC. 1/270.725"
    ).parts
    assert (first.label, second.label) == ("7", "8")
    assert [str(choice.value) for choice in first.asked.choices] == ["1/13", "1/4", "1/2"]
    assert [str(choice.value) for choice in second.asked.choices] == ["1/4", "-1/13", "1/270725"]
