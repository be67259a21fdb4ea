"""Takes the host's own voice and cues out of the microphone's signal.

Each channel finds the delay, then learns and subtracts its echo. Until it has, everything that the host could
be causing counts as echo: a host that answers itself is worse than one that misses an interruption.
"""

from dataclasses import dataclass

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.echo.delay import LONGEST_DELAY, SPAN, DelaySearch
from voicegm.hearing.echo.path import BINS, HOP, LEAD, PARTITIONS, EchoPath, Prediction
from voicegm.hearing.echo.residue import Fader, Residue, band_powers, measure
from voicegm.hearing.samples import Samples, frames_in

_HISTORY = 3 * SAMPLE_RATE // HOP * HOP
_PLAYING = 1e-4
"""The least amplitude that counts as the host making a sound."""
_LOUD = 0.03
_SEARCH_EVERY = 6
_REPLAY_HOPS = 40
"""How much of the past a new filter learns from at once."""
_NO_ECHO_HOPS = SAMPLE_RATE // HOP
"""After this much sound into a quiet microphone there is no echo: the host is in headphones, or on a file."""
_QUIET = 0.003
"""The microphone's power against the played power."""
_USUAL_DELAY_HOPS = frames_in(0.33) // HOP
_HUSH, _HUSH_LEVEL = frames_in(0.1), 0.1
"""Its length, and its amplitude against the last second's peak."""
_AUDIBLE = 0.01
"""Of the echo's recent peak power."""
_PEAK_MEMORY = 0.99
_MISFIT = 0.35
_MISFIT_HOPS = 6
"""After so many hops of misfit the search begins again."""
_FORGIVENESS = 0.25
_POWER_MEMORY = 0.9
_USELESS = 0.5
"""The share of the microphone's power that such a filter leaves."""
_STALE_HOPS = 120 * SAMPLE_RATE // HOP
"""After such a silence the clocks may have drifted anywhere."""


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    host: bool = False
    """The host's sound was reaching the microphone."""
    only_echo: bool = False
    """Nothing more is left than the host could have caused, so this is no player's speech."""


class _History:
    """The last few seconds of a signal, in one piece."""

    def __init__(self, *shape: int) -> None:
        self._store = np.zeros((2 * _HISTORY, *shape), np.float32)
        self._end = _HISTORY

    def push(self, hop: Samples) -> Samples:
        if self._end == len(self._store):
            self._store[:_HISTORY] = self._store[_HISTORY:]
            self._end = _HISTORY
        self._store[self._end : self._end + HOP] = hop
        self._end += HOP
        return self._store[self._end - _HISTORY : self._end]


class _Channel:
    """One microphone: searching for its echo, or following it."""

    def __init__(self) -> None:
        self._restart()

    def _restart(self) -> None:
        self._search = DelaySearch()
        self._path: EchoPath | None = None
        self._reach = LONGEST_DELAY // HOP + PARTITIONS // 2
        self._delay = self._searched = self._unheard = 0
        self._powers = np.zeros(2)
        self._misfits = 0.0
        self._over = False

    @property
    def searching(self) -> bool:
        return self._path is None

    @property
    def blind(self) -> bool:
        """There may be an echo that is not being predicted."""
        return self._misfits > 1 or (self._path is None and self._unheard < _NO_ECHO_HOPS)

    def step(self, played: Samples, mic: Samples, quiet_hops: int, player: bool) -> Prediction | None:
        """The echo in the last hop of `mic`, or None if nothing was played lately enough to be there."""
        if quiet_hops > self._reach or (self._path is None and self._died_away(mic, quiet_hops)):
            if quiet_hops == _STALE_HOPS:
                self._restart()
            elif self._path:
                self._path.rest()
            return None
        if self._path is None:
            self._count_unheard(played[-HOP:], mic[-HOP:])
            self._find_path(played, mic)
        if self._path is None:
            return Prediction(np.zeros(HOP, np.float32), np.zeros(BINS, np.float32))
        prediction = self._path.step(played, mic, player)
        self._check_fit(self._path.misfit)
        # After the host's last word there is only a player's voice, which is like it at some delay or other.
        if not quiet_hops:
            self._check_delay(played, mic, prediction.echo)
        return prediction

    def _died_away(self, mic: Samples, quiet_hops: int) -> bool:
        """With the delay unknown, a hush shows that the echo is over, and a quick reply need not wait."""
        if quiet_hops < _USUAL_DELAY_HOPS:
            self._over = False
        elif not self._over:
            self._over = bool(np.abs(mic[-_HUSH:]).max() < _HUSH_LEVEL * np.abs(mic[-SPAN:]).max())
        return self._over

    def _count_unheard(self, played: Samples, mic: Samples) -> None:
        if np.abs(played).max() > _LOUD:
            step = 1 if mic @ mic < _QUIET * (played @ played) else -1
            self._unheard = min(max(self._unheard + step, 0), 3 * _NO_ECHO_HOPS)

    def _look_for_delay(self, played: Samples, mic: Samples) -> int | None:
        self._searched += 1
        return self._search.add(played, mic) if self._searched % _SEARCH_EVERY == 0 else None

    def _find_path(self, played: Samples, mic: Samples) -> None:
        delay = self._look_for_delay(played, mic)
        if delay is None:
            return
        sent = played[-SPAN - delay : len(played) - delay]
        gain = float(np.sum(mic[-SPAN:] ** 2) / (np.sum(sent**2) + _PLAYING))
        self._path, self._delay = EchoPath(delay, gain), delay
        self._reach = delay // HOP + PARTITIONS
        for back in range(min(self._searched, _REPLAY_HOPS) * HOP, 0, -HOP):
            self._path.step(played[:-back], mic[:-back])

    def _check_fit(self, misfit: float) -> None:
        self._misfits = max(0.0, self._misfits + (1 if misfit > _MISFIT else -_FORGIVENESS))
        if self._misfits > _MISFIT_HOPS:
            self._restart()

    def _check_delay(self, played: Samples, mic: Samples, echo: Samples) -> None:
        """A filter that removes next to nothing may be looking in the wrong place, and would never notice."""
        before, after = mic[-HOP:], mic[-HOP:] - echo
        self._powers = _POWER_MEMORY * self._powers + (before @ before, after @ after)
        if self._path and self._powers[1] > _USELESS * self._powers[0]:
            delay = self._look_for_delay(played, mic)
            if delay is not None and abs(delay - self._delay) > LEAD:
                self._restart()


class EchoCanceller:
    def __init__(self, channels: int = 1) -> None:
        self._channels = [_Channel() for _ in range(channels)]
        self._played, self._mic = _History(), _History(channels)
        self._held = np.zeros((0, channels + 1), np.float32)
        self._left = np.zeros((2 * HOP, channels), np.float32)
        self._residue, self._fader = Residue(), Fader()
        self._quiet_hops = _HISTORY
        self._peak = 0.0

    def process(self, mic: Samples, played: Samples) -> Cleaned:
        """Cleans `mic` (frames by channels), given what went to the loudspeaker in the same frames.

        Frames short of a whole hop of 256 are held for the next call.
        """
        both = np.concatenate([self._held, np.column_stack([mic, played])], dtype=np.float32)
        whole = len(both) // HOP * HOP
        self._held = both[whole:]
        hops = [self._hop(both[at : at + HOP, :-1], both[at : at + HOP, -1]) for at in range(0, whole, HOP)]
        if not hops:
            return Cleaned(both[:0, :-1])
        samples = np.concatenate([hop.samples for hop in hops])
        return Cleaned(samples, any(hop.host for hop in hops), all(hop.only_echo for hop in hops))

    def _hop(self, mic: Samples, played: Samples) -> Cleaned:
        self._quiet_hops = 0 if np.abs(played).max() > _PLAYING else self._quiet_hops + 1
        sent, heard = self._played.push(played), self._mic.push(mic)
        self._left = np.concatenate([self._left[HOP:], mic])
        doubt = np.zeros(BINS, np.float32)
        active = []
        for index, channel in enumerate(self._channels):
            if prediction := channel.step(sent, heard[:, index], self._quiet_hops, self._residue.player):
                self._left[HOP:, index] -= prediction.echo
                doubt += prediction.doubt
                active.append(channel)
        if not active:
            self._residue.follow_noise(measure(self._left))
            return Cleaned(mic)
        if all(channel.searching and not channel.blind for channel in active):
            return Cleaned(mic)
        if any(channel.blind for channel in active):
            if any(channel.searching for channel in active):
                self._residue.distrust()
            left = measure(self._left)
            self._residue.follow_noise(left)
            return Cleaned(self._fader.apply(self._left, self._residue.to_noise(left)), True, only_echo=True)
        return self._judged(measure(heard[-2 * HOP :] - self._left), band_powers(doubt))

    def _judged(self, echo: Samples, doubt: Samples) -> Cleaned:
        gains = self._residue.judge(measure(self._left), echo, doubt)
        self._peak = max(float(echo.sum()), _PEAK_MEMORY * self._peak)
        host = bool(echo.sum() > _AUDIBLE * self._peak)
        return Cleaned(self._fader.apply(self._left, gains), host, not self._residue.player)
