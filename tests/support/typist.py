"""Plays the real `voicegm play --text` process from its events, and kills it at random moments."""

import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

from tests.support.wherewolf import fitting
from voicegm.language import categories

COMMAND = (sys.executable, "-m", "voicegm")
PLAYERS = ("Ana", "Ben", "Mia", "Raj")
_PATIENCE = 60
_NO = ("trade", "token", "second_answer", "again")


def run(home, *arguments, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        timeout=_PATIENCE * 2,
        env=os.environ | {"VOICEGM_HOME": str(home), "HF_HUB_OFFLINE": "1"} | environment,
    )


def read_events(path):
    """The whole lines, of a file that may still be growing."""
    return [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1]] if path.exists() else []


def winning_words(event):
    """What wins the question or completes the part that an event opens."""
    if event["type"] == "part":
        return fitting(event["letters"], event["part"])
    if not event["answers"] or event["face"] == "right":
        return next(iter(event["answers"]), "what what")
    category = categories.category(event["category"])
    likeliest = sorted(category.priors, key=lambda word: -category.priors[word])
    return next(
        w for w in likeliest if all(category.relation(w, a.lower()) == "other" for a in event["answers"])
    )


def next_line(events, chance):
    """What to type now, or None while the host is still busy."""
    waiting = next(
        (e for e in reversed(events) if e["type"] in ("question", "part", "prompt", "verdict", "command")),
        None,
    )
    if waiting is None or waiting["type"] in ("verdict", "command"):
        return None
    if waiting["type"] == "prompt":
        return "no" if waiting["kind"] in _NO else "yes"
    if chance.random() < 0.1:
        return "pass"
    return f"{waiting.get('player') or chance.choice(PLAYERS)}: {winning_words(waiting)}"


class Typist:
    def __init__(self, home, *arguments):
        self._log = home / "events.jsonl"
        self._log.write_bytes(b"")
        self.process = subprocess.Popen(
            [*COMMAND, "play", "--text", "--events", self._log, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"VOICEGM_HOME": str(home)},
        )

    @property
    def events(self):
        return read_events(self._log)

    def play(self, chance, lines):
        """Type this many lines, each when the host is ready for it. False if the process ended first."""
        answered, deadline = None, time.monotonic() + _PATIENCE
        while lines and self.process.poll() is None:
            assert time.monotonic() < deadline, self.events[-5:]
            events = self.events
            opened = sum(event["type"] in ("question", "part", "prompt") for event in events)
            if opened != answered and (line := next_line(events, chance)):
                try:
                    self.process.stdin.write(f"{line}\n".encode())
                except OSError:  # It has been killed. Windows does not call that a broken pipe.
                    break
                answered, lines = opened, lines - 1
            else:
                time.sleep(0.001)
        return not lines

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1].decode()


@dataclass
class Kills:
    kills: int = 0
    same: int = 0
    """Resumed with the last announced score."""
    ahead: int = 0
    """Resumed with a ruling that was saved, but killed before it could be announced."""
    lost: int = 0
    finished: int = 0
    """Killed once the game was over, with nothing to resume."""


def _numbers(score):
    return list(score["cards"].values()) if "cards" in score else [score["team"], score["wolf"]]


def kill_repeatedly(home, game, times, chance):
    """Each run is killed at a random moment within 50 ms, while it judges, saves and announces."""
    tally, announced = Kills(), None
    while tally.kills < times or announced:
        fresh = (game, "--players", ",".join(PLAYERS), "--seed", chance.randrange(10**6))
        typist = Typist(home, *(("--resume",) if announced else fresh))
        typist.play(chance, 2)  # The first ruling loads the word lists, and a kill then would catch no save.
        scores = [event for event in typist.events if event["type"] == "score"]
        if announced:
            _compare(tally, announced, scores[0] if scores else None)
        if tally.kills == times:
            typist.kill()
            break
        threading.Timer(chance.uniform(0, 0.05), typist.process.kill).start()
        typist.play(chance, 100)
        complaints = typist.kill()
        assert "Traceback" not in complaints, complaints
        tally.kills += 1
        announced = next((event for event in reversed(typist.events) if event["type"] == "score"), None)
        if not announced:
            announced = {"cards": dict.fromkeys(PLAYERS, 0)} if game == "whatwhat" else {"team": 4, "wolf": 0}
        if _is_over(home):
            tally.finished += 1
            announced = None
    return tally


def _is_over(home):
    newest = max((home / "games").glob("*.jsonl"))
    return b'"over":true' in newest.read_bytes().split(b"\n")[-2]


def _compare(tally, announced, resumed):
    if resumed is None or any(
        now < then for now, then in zip(_numbers(resumed), _numbers(announced), strict=True)
    ):
        tally.lost += 1
    elif _numbers(resumed) == _numbers(announced):
        tally.same += 1
    else:
        tally.ahead += 1
