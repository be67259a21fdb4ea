"""The forty letter cards."""

from random import Random

DIFFICULT = "JKQVYZ"
_COMMON = "ABCDEFGHLMPRSTW"
CARDS = _COMMON * 2 + "INOU" + DIFFICULT
_PILE = len(CARDS) // 2

_CALL_WORDS = {
    word[0].upper(): word
    for word in (
        "apple", "bat", "candle", "dog", "elephant", "fish", "goat", "house", "igloo", "jelly", "kangaroo",
        "lemon", "monkey", "nose", "orange", "penguin", "queen", "rabbit", "sun", "tiger", "umbrella",
        "violin", "window", "xylophone", "yellow", "zebra",
    )
}  # fmt: skip


def deal(seed: int, turn: int) -> str:
    """The pair that is turned after `turn` others. When the piles run out, all forty are shuffled again."""
    shuffle, depth = divmod(turn, _PILE)
    cards = Random(f"wherewolf {seed} {shuffle}").sample(CARDS, len(CARDS))
    return cards[depth] + cards[_PILE + depth]


def called(letters: str) -> str:
    """Each letter with a word, because B alone sounds like D, and a synthesiser reads A as "uh"."""
    return ", ".join(f"{letter} as in {_CALL_WORDS[letter]}" for letter in letters)
