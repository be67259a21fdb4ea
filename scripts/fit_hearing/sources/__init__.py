"""Each source makes one batch of examples, from the tuning speakers, words and voices only."""

from scripts.fit_hearing.sources.answers import calls, minimal_pairs, names, phrases, replies, shouts, words
from scripts.fit_hearing.sources.overlaps import conversations, crowds, over_the_host, shouting_crowds, talk
from scripts.fit_hearing.sources.requests import requests
from scripts.fit_hearing.sources.wherewolf import asides, parted, parts, recitals, sentences

BATCHES = {words: 14, crowds: 18, minimal_pairs: 10, phrases: 16, shouts: 12, talk: 12, conversations: 20}
BATCHES |= {
    over_the_host: 14,
    replies: 8,
    names: 6,
    calls: 30,
    sentences: 22,
    parts: 8,
    parted: 5,
    recitals: 8,
}
BATCHES |= {shouting_crowds: 8, asides: 5, requests: 20}
"""How many of each the fit uses."""
