"""One quiz, as people type it and as programs export it."""

import json

import pytest

from voicegm.cards.reading import read_with_problems

QUIZ = [
    ("In 1066, who won?", "William", ("Harold", "William", "Zeus")),
    ("How many legs has an ant?", "6", ("2", "4", "6")),
    ("What is an X-ray for?", "Bones, mostly", ("Bones, mostly", "Hair", "Taste")),
]


def each(template, between="\n", top=""):
    def filled(number, question, answer, options):
        place = options.index(answer)
        named = dict(zip("xyz", options, strict=True))
        stars = {f"{name}_": "*" * (text == answer) for name, text in named.items()}
        ticks = {f"{name}__": "x" if text == answer else " " for name, text in named.items()}
        return template.format(
            n=number, q=question, a=answer, k="ABC"[place], i=place, **named, **stars, **ticks
        )

    return top + between.join(filled(number, *row) for number, row in enumerate(QUIZ, 1))


def as_json(item, wrap=lambda items: items):
    return json.dumps(wrap([item(*row) for row in QUIZ]), indent=1)


OPEN = {
    "a dash": each("{q} - {a}"),
    "a long dash, numbered": each("{n}. {q} \u2014 {a}"),
    "nothing between": each("{n}) {q} {a}"),
    "brackets": each("- {q} ({a})"),
    "an equals sign": each("{q} = {a}"),
    "an arrow": each("* {q} -> {a}"),
    "a bar": each("{q} | {a}"),
    "a label in the line": each("{n}. {q} Answer: {a}"),
    "a label in brackets": each("{q} (Answer: {a})"),
    "two labels in the line": each("Q: {q} A: {a}"),
    "Q and A": each("Q: {q}\nA: {a}", "\n\n"),
    "Q and A with full stops": each("Q. {q}\nA. {a}"),
    "numbered labels": each("Q{n}. {q}\nA{n}. {a}"),
    "whole words": each("Question {n}: {q}\nAnswer: {a}\nExplanation: It is so.", top="# Our quiz\n"),
    "bold labels": each("**Q:** {q}\n**A:** {a}", "\n\n"),
    "bold answers": each("{n}. **{q}**\n   - Answer: **{a}**"),
    "the line below": each("{q}\n{a}", "\n\n"),
    "a bullet below": each("{n}. {q}\n   - {a}"),
    "answers at the end": each("{n}. {q}") + "\n\nAnswers\n" + each("{n}. {a}"),
    "keys and values": each("- question: {q}\n  answer: {a}"),
    "a table with a heading": each(
        "| {n} | {q} | **{a}** |", top="# Quiz\n\n| # | Question | Answer |\n|--:|:--|---|\n"
    ),
    "a table with no edges": each("{q} | {a}", top="Q | A\n--- | ---\n"),
    "a table with strange headings": each("| {q} | {a} |", top="| Frage | Antwort |\n| - | - |\n"),
    "strange headings": each("{q};{a}", top="Brain teaser;Result\n"),
    "one strange heading": each("{n};{q};{a};5", top="No;Teaser;Answer;Points\n"),
    "numbers and no header": each("{n}.\t{q}\t{a}"),
    "a column of facts": each("{q};{a};Well well", top="Question;Answer;Description\n"),
    "JSON": as_json(lambda q, a, _: {"q": q, "a": a}),
    "JSON from a chat": "```json\n// Ours\n"
    + as_json(lambda q, a, _: {"question": q, "answer": a})
    + "\n```",
    "JSON lines": "\n".join(json.dumps({"question": q, "answer": a}) for q, a, _ in QUIZ),
}
WITH_OPTIONS = {
    "Aiken": each("{q}\nA. {x}\nB. {y}\nC. {z}\nANSWER: {k}", "\n\n"),
    "brackets, numbered": each("{n}. {q}\n  a) {x}\n  b) {y}\n  c) {z}\nCorrect answer: {k}) {a}"),
    "the answer in words": each("Q{n}: {q}\n(a) {x}\n(b) {y}\n(c) {z}\nAns: {a}"),
    "A for the answer too": each("Q: {q}\nA: {x}\nB: {y}\nC: {z}\nA: {k}"),
    "a star before": each("{q}\n{x_}A) {x}\n{y_}B) {y}\n{z_}C) {z}"),
    "a star after": each("{q}\nA) {x}{x_}\nB) {y}{y_}\nC) {z}{z_}"),
    "tick boxes": each("### {q}\n- [{x__}] {x}\n- [{y__}] {y}\n- [{z__}] {z}"),
    "bullets": each("{q}\n- {x}\n- {y}\n- {z}\nAnswer: {a}"),
    "the answer first": each("#Q {q}\n^ {a}\nA {x}\nB {y}\nC {z}", "\n\n"),
    "options on one line": each("{q}\nA) {x} B) {y} C) {z}\nAnswer: {k}"),
    "all on one line": each("{q} a) {x} b) {y} c) {z} - {k}"),
    "options in the question's cell": each('"{q}\n(A) {x}\n(B) {y}\n(C) {z}",{k}', top="Question,Answer\n"),
    "an index": each("{q};{x};{y};{z};{i}", top="question;opt1;opt2;opt3;answer_index\n"),
    "no header": each("{q};{x};{y};{z};{k}"),
    "Open Trivia DB": as_json(
        lambda q, a, options: {
            "question": q,
            "correct_answer": a,
            "incorrect_answers": [o for o in options if o != a],
        },
        lambda items: {"response_code": 0, "results": items},
    ),
    "JSON with an index": as_json(
        lambda q, a, o: {"question": {"text": q}, "choices": o, "answer": o.index(a)}
    ),
    "JSON with letters": as_json(
        lambda q, a, o: {
            "question": q,
            "options": dict(zip("ABC", o, strict=True)),
            "answer": "ABC"[o.index(a)],
        }
    ),
    "JSON with flags": as_json(
        lambda q, a, o: {
            "questionText": q,
            "answers": [{"text": each, "isCorrect": each == a} for each in o],
        },
        lambda items: {"quiz": {"title": "Ours", "questions": items}},
    ),
}


@pytest.fixture
def read(tmp_path):
    def reading(text):
        (tmp_path / "quiz.txt").write_text(text, encoding="utf-8")
        return read_with_problems(tmp_path / "quiz.txt")

    return reading


@pytest.mark.parametrize("way", [*OPEN, *(f"options: {way}" for way in WITH_OPTIONS)])
def test_every_way_to_write_it_reads_the_same(read, way):
    reading = read(OPEN.get(way) or WITH_OPTIONS[way.removeprefix("options: ")])
    found = [(one.text, one.answers, one.options) for card in reading.deck.cards for one in card.questions]
    assert found == [(q, (a,), () if way in OPEN else options) for q, a, options in QUIZ]
    assert not any(entry.fault for entry in reading.entries)


@pytest.mark.parametrize(
    "text",
    [
        "ROUND 1: Pets\nWho barks? dog\n\nRound 2 - Farm\n1. Who moos? cow",
        "# Quiz\n## Pets\nQ: Who barks?\nA: dog\n## Farm\nQ: Who moos?\nA: cow",
        "question,answer\nRound 1: Pets,\nWho barks?,dog\nThe Farm round,\nWho moos?,cow",
        "question,answer\nPETS,\nWho barks?,dog\nFarm:,\nWho moos?,cow",
        "No,question,answer\nRound 1: Pets,,\n1,Who barks?,dog\nRound 2: Farm,,\n2,Who moos?,cow",
        "Round 1: Pets,\nWho barks?,dog\nRound 2: Farm,\nWho moos?,cow",
        "cat,question,answer\nPets,Who barks?,dog\nFarm,Who moos?,cow",
        '[{"round": "Pets", "items": [{"q": "Who barks?", "a": "dog"}]},'
        ' {"topic": "Farm", "q": "Who moos?", "a": "cow"}]',
    ],
)
def test_a_rounds_heading_is_the_topic_of_its_questions(read, text):
    pets, farm = read(text).deck.cards
    assert "pets" in pets.topic.lower() and "farm" in farm.topic.lower()
    assert (pets.questions[0].answers, farm.questions[0].answers) == (("dog",), ("cow",))


@pytest.mark.parametrize(
    ("line", "question", "answer"),
    [
        ("Capital of Peru - Lima", "Capital of Peru", "Lima"),
        ("5 - 3 = 2", "5 - 3", "2"),
        ("What is 3 - 5? -2", "What is 3 - 5?", "-2"),
        ("True or false? Bats are birds - False", "True or false? Bats are birds", "False"),
        ("Which planet is red? Mars - it has rust", "Which planet is red?", "Mars - it has rust"),
        ("Who painted it? (Claude) Monet", "Who painted it?", "(Claude) Monet"),
        ("Who barks?\nA dog", "Who barks?", "A dog"),
        ("1. Name a red planet.\nMars", "Name a red planet.", "Mars"),
        ("3. Name a colour. Red or blue", "Name a colour.", "Red or blue"),
        ("Which is correct: tea or tee? tea", "Which is correct: tea or tee?", "tea"),
        ("What shape is it?\nIt is round", "What shape is it?", "It is round"),
        ("Round table - King Arthur", "Round table", "King Arthur"),
        ("Round 3 of which sport is shortest? Golf", "Round 3 of which sport is shortest?", "Golf"),
    ],
)
def test_where_the_question_ends(read, line, question, answer):
    [card] = read(line).deck.cards
    assert (card.questions[0].text, card.questions[0].answers) == (question, (answer,))


@pytest.mark.parametrize("heading", ["Also accept", "Alternative answers", "Accepted answers", "alt"])
def test_a_column_of_other_right_answers(read, heading):
    [card] = read(f'Question,Answer,{heading}\nWhat do you sit on?,Sofa,"Couch, settee"').deck.cards
    assert (card.questions[0].answers, card.questions[0].options) == (("Sofa", "Couch", "settee"), ())


def test_a_line_with_no_answer_is_named_and_takes_nothing_from_the_next(read):
    reading = read("Who barks? dog\nWho flies?\nWho moos? cow")
    assert [card.questions[0].answers for card in reading.deck.cards] == [("dog",), ("cow",)]
    assert [problem.place[-6:] for problem in reading.problems] == ["line 2"]
