"""Synthetic players who play What? What! at a `Table`, with a small deck of short cards."""

import csv

from tests.support.players import TABLE

VOICES = dict(zip(("Ana", "Ben", "Kate", "Tom"), TABLE, strict=True))
SHOUT = "what what"
ANIMALS = ("elephant", "monkey", "tiger", "penguin", "rabbit", "donkey", "zebra", "dolphin", "lion", "turtle")
OTHER_ANIMAL = "chicken"


def write_deck(path, nonsense=True):
    """Each card has several questions, so that a spoilt one can be replaced."""
    with path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["card", "description", "question", "category", "answers"])
        for card, animal in enumerate(ANIMALS, 1):
            scene = f"One {animal} sings."
            for question in ("What animal sings?", "What is singing?"):
                sheet.writerow([card, scene, question, "animal", animal])
            if nonsense:
                sheet.writerow([card, scene, "What is the witch riding?", "animal", ""])
    return path


def kind_of(question):
    return question["face"] if question["answers"] else "nonsense"


def fitting(question):
    return {"nonsense": SHOUT, "wrong": OTHER_ANIMAL}.get(kind_of(question)) or question["answers"][0]


def unfitting(question):
    return question["answers"][0] if kind_of(question) == "wrong" else OTHER_ANIMAL


def answer(table, player, words):
    """Say it, deal honestly with the host's doubts, and give the verdict, or the score if time ran out."""
    table.room.say(words, VOICES[player])
    while (event := table.next("verdict", "prompt", "score"))["type"] == "prompt":
        reply(table, event, player, words)
    return event


def settle(table, player, words):
    """Own up to a winning answer if asked, and give the score."""
    while (event := table.next("prompt", "score"))["type"] == "prompt":
        reply(table, event, player, words)
    return event


def reply(table, prompt, player, words):
    heard_right = words.split()[0] in prompt["text"].lower()
    replies = {"who": player, "confirm": "yes" if heard_right else "no", "answer": words, "paused": "resume"}
    table.room.say(replies.get(prompt["kind"], "no"), VOICES[player])
