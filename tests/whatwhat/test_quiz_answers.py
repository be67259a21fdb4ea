"""A quiz's answers, judged by what they mean."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.games.whatwhat.quiz import QuizReferee

# The answer as written, what wins, what is put to the table, and what loses. A question may follow.
ANSWERS = [
    # Quantities.
    ("206 bones", "206; two hundred and six; two oh six; 206 bones; it has 206", "",
     "260; 200; bones; 206 teeth"),
    ("Six sides", "six; 6; six sides; six, six", "", "seven; seven sides; sides; six or seven"),
    ("8", "eight legs; it's eight; there are eight; number eight; about eight", "",
     "eighty; eight or nine; 7, 8, 9"),
    ("8 minutes", "eight; 8 mins; eight minutes; 480 seconds", "",
     "8 years; eight seconds; eight miles; minutes"),
    ("90 minutes", "an hour and a half; one hour thirty minutes; ninety", "", "an hour; ninety seconds"),
    ("30 minutes", "half an hour", "", "an hour; half"),
    ("3 metres", "three metres long", "", "three furlongs; three square metres"),
    ("9 planets", "nine", "", "nine years"),
    ("1 km", "a kilometre; a thousand metres; one", "", "a mile; one metre"),
    ("26.2 miles", "twenty six point two", "42.2 km; twenty six miles", "26.2 km; twenty miles"),
    ("100 cm", "a hundred; 100 centimetres", "", "a metre; 100 metres",
     "How many centimetres are in a metre?"),
    ("8", "eight minutes", "", "eight years", "How many minutes does sunlight take?"),
    ("100°C", "100 degrees; a hundred Celsius; 100 degrees centigrade", "", "100 degrees Fahrenheit; 100°F"),
    ("70 mph", "seventy; seventy miles per hour; 70 miles an hour", "", "seventy kilometres per hour"),
    ("£10", "ten; ten pounds; ten quid", "", "ten pence; ten dollars; 10p"),
    ("£5m", "five million; five million pounds", "", "five pounds; five; five billion"),
    ("25%", "twenty five; 25 per cent", "", "25 degrees; fifty two"),
    ("Roughly 600", "six hundred; about 600", "620", "900"),
    ("approx. 8 billion", "eight billion", "", "eight million; eight"),
    ("299,792 km/s", "299,792", "three hundred thousand", "two hundred thousand"),
    ("20-25", "twenty to twenty five; between 20 and 25", "22", "30; minus five"),
    ("5²", "five squared; 25", "", "52; five"),
    ("-40", "minus forty", "", "forty"),
    ("44 BC", "forty four; 44 B.C.; 44 BCE", "", "44 AD; 45 BC"),
    ("Season 4", "the fourth season; season four", "four", "season five"),
    ("Apollo 11", "Apollo eleven", "Apollo; eleven", "Apollo 13"),
    # Dates.
    ("1980s", "the eighties; the 80s; nineteen eighties", "1985", "the 1880s; the seventies; 1990"),
    ("19th century", "the nineteenth century; the 1800s", "1850", "the 1900s; the eighteenth century"),
    ("1939-45", "1939 to 1945; nineteen thirty nine to forty five", "1939", "1914 to 1918"),
    ("Dec. 25", "the twenty fifth of December; December 25th; 25 Dec", "", "December 24th; 25 November"),
    ("20 July 1969", "July 20 1969; July twentieth; 1969; July 1969", "", "July 21 1969; 1968; 20 June"),
    ("1969-07-20", "the twentieth of July nineteen sixty nine", "", "20 July 1996"),
    ("5 November 1605", "November the fifth", "1605", "4 November", "On what date was the plot found?"),
    ("25/12/1990", "December the twenty fifth", "", "12 December"),
    ("1912", "April 1912; in nineteen twelve; the year 1912", "", "1921; April 1913; 1912 BC"),
    # Names.
    ("Michelle Obama", "Obama; Mrs Obama; Michele Obama", "Michelle",
     "Barack Obama; Barack; Michelle Pfeiffer"),
    ("Michelle Obama", "Michelle", "", "Obama; Barack Obama", "Who is Barack Obama's wife?"),
    ("Tom Hanks", "Hanks; it was Tom Hanks", "Tom; Thomas Hanks", "Tom Cruise; Colin Hanks"),
    ("Sir Winston Churchill", "Churchill; Winston Churchill", "Winston", "sir; Randolph Churchill"),
    ("Shakespeare", "William Shakespeare; Shakespear", "", "Marlowe; William; not Shakespeare"),
    ("Leonardo da Vinci", "da Vinci", "Leonardo", "Leonardo DiCaprio"),
    ("J. K. Rowling", "Rowling; JK Rowling", "", "Tolkien"),
    ("Wolfgang Amadeus Mozart", "Mozart; Wolfgang Mozart", "Amadeus", "Leopold Mozart"),
    ("Elvis Presley", "Presley", "Elvis; the King", "Buddy Holly; Lisa Presley"),
    ("Mrs Tiggywinkle", "Tiggywinkle; tiggy winkle", "", "Mrs Brown"),
    ("Henry VIII", "King Henry the eighth; Henry 8", "Henry", "Henry the seventh; Edward VIII"),
    ("Washington", "George Washington", "", "Lincoln"),
    ("Leonardo DiCaprio", "Di Caprio", "Leo DiCaprio", "da Vinci"),
    ("Sherlock Holmes", "Holmes", "Sherlock", "Watson"),
    ("Auntie Jean", "Aunt Jean; Jean", "", "Uncle Jean"),
    ("RAF", "the Royal Air Force; R.A.F.", "", "the Royal Navy"),
    ("Usain Bolt", "Bolt", "Usain", "Mo Farah"),
    ("Captain Hook", "Hook", "Captain Cook", "Captain Nemo; captain"),
    ("Emperor Penguin", "emperor penguins", "penguin", "king penguin"),
    ("Mickey Mouse", "mickey mouse", "Mickey; a mouse", "Minnie Mouse"),
    ("The River Nile", "the Nile; Nile river", "", "the Amazon; river; the river Amazon"),
    ("Everest", "Mount Everest", "", "Mount Fuji"),
    ("Lake Victoria", "Victoria", "", "Queen Victoria; Lake Geneva"),
    ("Pacific Ocean", "the Pacific", "", "the Atlantic Ocean; ocean"),
    ("The Eiffel Tower", "Eiffel Tower; Eiffel", "tower", "Blackpool Tower"),
    ("Golden Gate Bridge", "the Golden Gate", "golden", "Tower Bridge"),
    ("Wembley Stadium in London", "Wembley Stadium; Wembley Stadium, London", "Wembley", "Old Trafford",
     "Where is the final?"),
    ("Austin", "Austin, Texas", "", "Dallas, Texas", "Where was she born?"),
    ("Mexico", "it's Mexico", "Mexico City", "New Mexico"),
    ("South Africa", "south africa", "", "Africa; South America; North Africa"),
    ("Guinea", "Guinea", "guinea pig", "Papua New Guinea"),
    ("Paris", "Paris, France; Paris France", "Paris Hilton", "France; Paris or Rome; Rome, no, Paris"),
    ("Sydney, Australia", "Sydney; Sydney Australia", "", "Australia; Perth, Australia"),
    ("Canberra (Australia)", "Canberra", "", "Australia"),
    ("United Kingdom", "the UK; U.K.; Britain", "", "the US; United States"),
    ("USA", "America; the United States; the US", "", "the UK"),
    ("New York City", "NYC; New York", "", "York; LA"),
    ("World Health Organization", "W.H.O.; world health organisation", "", "World Trade Organization"),
    # Sets and alternatives.
    ("Blue and yellow", "yellow and blue; yellow, blue; blue & yellow", "",
     "blue; blue and red; blue or yellow"),
    ("Red, white and blue", "blue white red; white, red and blue", "",
     "red and white; red white blue and green"),
    ("Romeo and Juliet", "Juliet and Romeo", "Romeo", "Romeo and Cleopatra"),
    ("2, 3, 5 and 7", "two three five seven; 7, 5, 3, 2", "", "2, 3 and 5; 2, 3, 5, 9"),
    ("Red, amber, green", "red amber green", "", "green amber red", "Put the lights in order"),
    ("Red, green and blue", "green", "", "pink", "Name one of the colours of light"),
    ("Cat, dog or hamster", "cat; a dog; hamster", "", "rabbit; cat or rabbit"),
    ("Autumn / Fall", "autumn; fall", "", "spring"),
    ("quick; fast", "fast; quick", "", "slow"),
    ("Sofa, Settee", "sofa; settee; couch", "", "chair"),
    ("H2O/water", "water; H2O", "", "salt"),
    ("tiny, small", "tiny; small", "", "big"),
    ("AC/DC", "AC DC; ACDC", "AC", "Queen"),
    ("To be or not to be", "to be or not to be", "", "to be"),
    # Explanations and labels.
    ("Jupiter - it is a gas giant", "Jupiter; Jupiter, it's a gas giant", "", "Saturn"),
    ("Venus, because of its clouds", "Venus", "", "Mercury"),
    ("Seven. One for each day", "seven", "", "eight"),
    ("The longest river is the Nile.", "the Nile", "", "the Amazon"),
    ("Mercury is the smallest planet", "Mercury; the planet Mercury", "", "Mars"),
    ("It's a mammal", "mammal; they're mammals", "", "a fish"),
    ("Oxygen (21%)", "oxygen", "", "21%"),
    ("Ants have six legs.", "six; they have six legs", "", "eight"),
    ("They eat eucalyptus", "eucalyptus", "", "bamboo"),
    ("Mercury is a metal", "a metal", "", "mercury", "What is mercury?"),
    ("Everest, at 8,849 m", "Everest", "", "K2"),
    ("Mars; it is red", "Mars", "red", "Venus"),
    ("B. Venus", "B; Venus", "", "C"),
    ("Answer: Lisbon", "Lisbon", "", "Porto"),
    ("Football (soccer)", "soccer; football", "", "rugby"),
    ("Over 900", "nine hundred; over 900", "", "eight hundred"),
    ("Neptune - the blue giant", "Neptune", "the blue giant", "Uranus"),
    ("c) Saturn", "C; Saturn; option C; C, Saturn", "", "B; Mars"),
    ("Ottawa", "the capital is Ottawa; Ottawa is the capital", "", "the capital is Toronto"),
    # Yes and no.
    ("True", "yes; yeah it is; that's true; correct; not false", "", "no; false; not true; yes or no"),
    ("No", "no; nope; false; no it isn't; no they don't", "", "yes; no idea"),
    ("False - it is a mammal", "false; no; yes it's false; that isn't true", "", "true"),
    # Phrases.
    ("alligator", "an alligator; alligators; gator; aligator", "", "crocodile; reptile"),
    ("tortoise", "a tortoise", "", "turtle"),
    ("Oak", "an oak tree", "", "ash tree; tree"),
    ("dog", "dogs", "poodle; a guide dog", "cat; cat, dog, horse"),
    ("Blue whale", "the blue whale", "whale", "killer whale"),
    ("Blue whale", "blue", "", "whale", "Which whale is biggest?"),
    ("Carbon dioxide", "carbon dioxide", "carbon", "carbon monoxide; oxygen"),
    ("Shrek", "shrek", "Shrek 2", "Frozen"),
    ("Vitamin A", "vitamin a", "vitamin", "vitamin C"),
    ("C#", "C sharp", "C", "D sharp"),
    ("Evaporation", "evaporation", "it evaporates", "condensation"),
    ("Australia", "Australia", "", "Austria"),
    ("To keep warm", "keep warm; keeping warm", "so that they can keep nice and warm", "to keep cool"),
    ("Anus", "the anus", "", "the mouth"),
    # The question's own words.
    ("geese", "geese; it's geese", "", "goose; gooses", "What is the plural of goose?"),
    ("went", "went", "", "go; going; gone", "What is the past tense of go?"),
    ("couch", "couch; settee", "", "sofa", "What is another word for a sofa?"),
    ("Au (gold)", "AU; A U", "", "gold", "What is the symbol for gold?"),
    ("Venus", "Venus; Venus is bigger", "", "Mars", "Which is bigger, Mars or Venus?"),
    ("4", "two plus two is four", "", "two", "What is 2 + 2?"),
    ("Paris", "the capital of France is Paris", "", "France", "What is the capital of France?"),
]  # fmt: skip


@pytest.mark.parametrize("row", ANSWERS, ids=[row[0] for row in ANSWERS])
def test_what_wins_what_is_asked_about_and_what_loses(row):
    written, wins, near, loses, *question = row
    referee = QuizReferee((written,), question="".join(question))
    groups = {"accept": wins, "ask": near, "reject": loses}
    expected = {text: kind for kind, texts in groups.items() for text in texts.split("; ") if text}
    assert {text: got for text, kind in expected.items() if (got := referee.rule(text).kind) != kind} == {}


PLANETS = ("Mars", "Jupiter", "Venus", "None of the above")


@pytest.mark.parametrize(
    ("options", "right", "wins", "loses"),
    [
        (
            PLANETS,
            1,
            "B; bee; option B; it's B; B, Jupiter; the second one",
            "A; C; B, Mars; A or B; not Jupiter",
        ),
        (PLANETS, 0, "A; Mars; I think it's A", "a planet; Mars or Venus; Mars, Jupiter, Venus"),
        (PLANETS, 3, "none; none of them; D; the last one", "all of them"),
        (("Red", "Tan", "Both A and B"), 2, "both; both of them; third; number three", "red"),
        (("E", "A", "C"), 1, "A", "B; C; E"),
        (("3", "1", "2"), 2, "two; C; the third one", "three; one"),
        (("True", "False"), 1, "no; it's not true; wrong; it isn't", "yes; B"),
        (("8 minutes", "8 hours"), 0, "eight minutes", "eight; eight hours"),
        (("Trick or treat", "Hide and seek"), 0, "trick or treat; trick", "seek"),
        (("Barack Obama", "Michelle Obama"), 1, "Michelle", "Obama; Barack"),
    ],
)
def test_an_option_is_named_by_its_letter_its_place_or_its_words(options, right, wins, loses):
    referee = QuizReferee((options[right],), options)
    assert [text for text in wins.split("; ") if referee.rule(text).kind != "accept"] == []
    assert [text for text in loses.split("; ") if referee.rule(text).kind not in ("reject", "ignore")] == []


@pytest.mark.parametrize(
    ("referee", "text"),
    [
        (QuizReferee(("True",), ("True", "False")), "true or false"),
        (QuizReferee(("Venus",), question="Which is bigger, Mars or Venus?"), "Mars or Venus"),
        (QuizReferee(("Paris",), question="What is the capital of France?"), "the capital of France"),
    ],
)
def test_reading_the_question_back_is_no_answer(referee, text):
    assert referee.rule(text).kind == "ignore"


@pytest.mark.parametrize(
    ("text", "may_be_talk"),
    [
        *(
            (text, False)
            for text in ("Ouagadougou", "um, Barack Obama", "1966", "the Treaty of Utrecht", "France")
        ),
        *((text, True) for text in ("pass the crisps", "I went to Paris once", "lovely evening", "oh no")),
    ],
)
def test_only_what_is_like_talk_is_left_for_the_interpreter_to_drop(text, may_be_talk):
    assert (QuizReferee(("Paris",)).rule(text).clues is not None) == may_be_talk


def test_a_near_answer_waits_for_the_table_and_gives_nothing_away():
    verdict = QuizReferee(("Elvis Presley",)).rule("the King")
    assert (verdict.doubt.question, verdict.doubt.deferred) == (
        "I have Elvis Presley. Does the King count?",
        True,
    )
    assert "Elvis" not in verdict.reason


def test_the_recogniser_listens_for_every_way_to_answer():
    assert {"mandela", "nelson mandela"} <= set(QuizReferee(("Nelson Mandela",)).expectation().phrases)
    assert {"sofa", "couch"} <= set(QuizReferee(("Sofa/couch",)).expectation().phrases)
    first, second = (QuizReferee((right,), PLANETS).expectation() for right in PLANETS[:2])
    assert first == second
    assert {"b", "option b", "jupiter"} <= set(first.phrases)


PIECES = st.sampled_from(
    [
        "a",
        "the",
        "1",
        "20",
        "0",
        "3/4",
        "May",
        "hour",
        "or",
        "and",
        ",",
        "-",
        "(",
        ")",
        "Mr",
        "King",
        "is",
        "no",
        "oh",
    ]
)
PHRASES = st.lists(PIECES, max_size=6).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(PHRASES, PHRASES, PHRASES)
def test_any_words_get_a_verdict(written, said, question):
    referee = QuizReferee((written,), question=question)
    assert referee.rule(said).kind in ("accept", "reject", "ask", "ignore")
    assert referee.expectation().kind == "answer"
