"""Each source makes one batch of examples, from the tuning speakers, words and voices only."""

from scripts.fit_hearing.sources.answers import calls, minimal_pairs, names, phrases, replies, shouts, words
from scripts.fit_hearing.sources.overlaps import conversations, crowds, over_the_host, shouting_crowds, talk
from scripts.fit_hearing.sources.wherewolf import asides, parted, parts, recitals, sentences

BATCHES = {words: 14, crowds: 12, minimal_pairs: 5, phrases: 7, shouts: 7, talk: 7, conversations: 10}
BATCHES |= {over_the_host: 12, replies: 6, names: 6, calls: 6, sentences: 7, parts: 4, parted: 1, recitals: 5}
BATCHES |= {shouting_crowds: 4, asides: 3}
"""How many of each the fit uses."""
