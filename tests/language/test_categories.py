from collections import Counter

import pytest

from tests.support import norms
from voicegm.games.whatwhat.deck import Card, Deck, Question, deck_members
from voicegm.language import wordlists
from voicegm.language.categories import built_in, canonical, category
from voicegm.language.normalise import normalise


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Colors", "colour"),
        ("JOBS", "occupation"),
        ("body-parts", "body part"),
        ("a musical instrument", "instrument"),
        ("veggies", "vegetable"),
        ("Dance Moves", "dance moves"),
    ],
)
def test_names_are_forgiving(written, name):
    assert canonical(written) == name


@pytest.mark.parametrize("name", built_in())
def test_every_list_is_well_formed(name):
    listed = wordlists.load(name)
    assert len(listed.priors) >= 7
    assert all(0 < prior <= 1 and normalise(phrase) == phrase for phrase, prior in listed.priors.items())
    assert {parent for parents in listed.parents.values() for parent in parents} <= set(
        listed.meanings.values()
    )


@pytest.mark.parametrize(
    ("name", "members", "outsiders"),
    [
        (
            "animal",
            "doggy, t rex, geese, polarbear, axolotl, wildebeest",
            "queen, man, house, kid, head, stock",
        ),
        ("occupation", "fireman, firemen, postwoman, vet, cartographer", "dog, hand, bunny, calculator"),
        ("vegetable", "aubergine, eggplant, spuds, veggies", "apple, chips"),
        ("vehicle", "lorry, truck, aeroplane, bus, tuk tuk", "machine, cat, wheel"),
        ("colour", "gray, grey, navy blue", "coffee, dog"),
        ("food", "banana, carrots, pizza, mac and cheese", "horse, dog, table, neck"),
        ("number", "zero, nine hundred and six, dozen, minus two", "one two, and"),
        ("toy", "yoyo, lego, stuffed giraffe", "giraffe"),
    ],
)
def test_members_are_what_people_say_without_odd_senses(name, members, outsiders):
    assert [word for word in members.split(", ") if word not in category(name)] == []
    assert [word for word in outsiders.split(", ") if word in category(name)] == []


@pytest.mark.parametrize(
    ("name", "said", "answer", "relation"),
    [
        ("animal", "bunnies", "rabbit", "same"),
        ("animal", "puppy", "dog", "narrower"),
        ("animal", "rooster", "bird", "narrower"),
        ("animal", "bird", "parrot", "broader"),
        ("animal", "lion", "cat", "other"),
        ("animal", "wolf", "dog", "other"),
        ("animal", "sea lion", "lion", "other"),
        ("animal", "hen", "rooster", "other"),
        ("colour", "crimson", "red", "narrower"),
        ("colour", "pink", "red", "other"),
        ("clothing", "sneaker", "shoes", "narrower"),
        ("clothing", "jumper", "sweater", "same"),
        ("food", "fruit", "banana", "broader"),
        ("number", "dozen", "twelve", "same"),
        ("number", "hundred and one", "one hundred one", "same"),
        ("number", "twenty one", "twenty", "other"),
        ("occupation", "nurse", "doctor", "other"),
        ("vehicle", "bike", "motorbike", "same"),
        ("vehicle", "motorbike", "bike", "other"),
        ("vehicle", "ambulance", "car", "other"),
    ],
)
def test_relations(name, said, answer, relation):
    assert category(name).relation(said, answer) == relation


def test_people_say_some_members_more_readily():
    priors = category("animal").priors
    assert priors["dog"] > priors["otter"] > priors["quagga"]


def test_a_decks_members_join_its_own_categories_only():
    card = Card("c", "", (Question("?", "Pets", ("Dog",)), Question("?", "clothes", ("Birthday hat",))))
    extra = deck_members(Deck((card,), {"pet": ("Goldfish",), "Animals": ("Gruffalo",)}))
    pets = category("pets", extra)
    assert (pets.listed, set(pets.priors)) == (False, {"dog", "goldfish"})
    assert pets.relation("puppy", "dog") == "narrower"
    assert category("clothing", extra).relation("hat", "birthday hat") == "broader"
    assert "gruffalos" in category("animal", extra)
    assert "gruffalo" not in category("animal")


@pytest.mark.skipif(not norms.NORMS.exists(), reason="the category norms are not beside this checkout")
def test_the_lists_cover_what_people_name():
    own, unrelated = Counter(), Counter()
    for (name, _), said in norms.grouped().items():
        own += norms.verdicts(said, name)
        unrelated += norms.elsewhere(said, name, unrelated_only=True)
    assert norms.share(own) >= 0.97
    assert norms.share(unrelated) <= 0.01
