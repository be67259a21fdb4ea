"""Each source makes one batch of examples, from the tuning speakers, words and voices only."""

from scripts.fit_hearing.sources.answers import calls, minimal_pairs, names, phrases, replies, shouts, words
from scripts.fit_hearing.sources.overlaps import conversations, crowds, over_the_host, talk
from scripts.fit_hearing.sources.wherewolf import parted, parts, recitals, sentences

BATCHES = {words: 6, minimal_pairs: 4, phrases: 6, shouts: 6, talk: 5, conversations: 7, over_the_host: 11}
BATCHES |= {crowds: 8, replies: 5, names: 5, calls: 5, sentences: 6, parts: 3, parted: 1, recitals: 5}
"""How many of each the fit uses."""
