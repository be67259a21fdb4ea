"""Which page is the table's microphone, and which is whose seat."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from voicegm.core.events import Event, Seated
from voicegm.interpret.names import LONGEST_NAME, find_player, usable
from voicegm.screen.messages import Join, Played, Sound, one_line
from voicegm.screen.viewer import Viewer

MOST_SEATS = 10
GRACE_SECONDS = 3.0
"""How long a phone may be gone, as for a reload, before the table is told."""
NAMELESS = ":"
"""Starts the owner of a phone whose player has yet to say their name. No name can hold it."""


class Microphones(Protocol):
    """Where the pages' sound goes, and where their orders to play come from."""

    def join(self, key: object, owner: str | None, send: Callable[[Mapping[str, object]], None]) -> None: ...

    def leave(self, key: object, *, for_good: bool = False) -> None: ...

    def hear(self, key: object, index: int, heard: bytes, played: bytes, captured: float) -> None: ...

    def report(self, key: object, clip: int, ended: bool) -> None: ...


@dataclass(frozen=True)
class Hearing:
    microphones: Microphones
    table: bool
    """A page may be the table's microphone and loudspeaker. Otherwise a sound card is."""


class Seats:
    def __init__(self, post: Callable[[Event], None]) -> None:
        self.hearing: Hearing | None = None
        self._post = post
        self._roles: dict[Viewer, Join] = {}
        self._players: tuple[str, ...] = ()
        self._present: dict[str, asyncio.TimerHandle | None] = {}
        """Whose phone the host takes to be there, each with the timer that runs while it is not."""
        self._avatars: dict[str, int] = {}
        self._naming: str | None = None
        """The nameless phone that heard speech last, unless another microphone has since."""

    def player_at(self, viewer: Viewer) -> str | None:
        return role.player if (role := self._roles.get(viewer)) else None

    def summary(self) -> object:
        table = any(role.table and role.microphone == "on" for role in self._roles.values())
        return {"table": table, "taken": self._taken(), "avatars": self._avatars}

    def join(self, viewer: Viewer, role: Join) -> None:
        """A page states its whole role each time, so saying it again after a reconnection is safe."""
        if role.player is not None:
            typed = one_line(role.player)
            name = find_player(typed, (*self._players, *self._present))
            role = replace(role, player=name or (typed.title() if typed.islower() else typed))
        if not self.hearing:
            role = replace(role, microphone="off")
        self.leave(viewer, for_good=role.player is None or role.player != self.player_at(viewer))
        if not (role.table or role.player is not None or role.avatar is not None):
            return
        for other, held in list(self._roles.items()):
            if held.token == role.token:
                self.leave(other)
            elif held.table and role.table:
                self._dismiss(other, "Another page is the table's microphone now.")
        if refusal := self._refusal(role):
            self._dismiss(viewer, refusal)
        else:
            self._admit(viewer, role)

    def leave(self, viewer: Viewer, *, for_good: bool = False) -> None:
        viewer.has_role = False
        role = self._roles.pop(viewer, None)
        if role and self.hearing and role.microphone == "on":
            self.hearing.microphones.leave(viewer, for_good=for_good)
        if role and role.player in self._present and not self._present[role.player]:
            self._present[role.player] = asyncio.get_running_loop().call_later(
                GRACE_SECONDS, self._lost, role.player
            )

    def carry(self, viewer: Viewer, message: Sound | Played) -> None:
        """Sound from a page that is not listening goes nowhere."""
        role = self._roles.get(viewer)
        if not (self.hearing and role and role.microphone == "on"):
            return
        if isinstance(message, Played):
            self.hearing.microphones.report(viewer, message.clip, message.ended)
        elif (captured := viewer.clock.ours(message.time)) is not None:
            self.hearing.microphones.hear(viewer, message.index, message.heard, message.played, captured)

    def speaker(self, owner: str | None) -> str | None:
        """The player whose microphone has just heard speech. A nameless one is nobody's."""
        self._naming = owner if owner and owner.startswith(NAMELESS) else None
        return None if self._naming else owner

    def follow(self, players: tuple[str, ...]) -> None:
        """A player who joins by voice gets the nameless phone that they spoke into."""
        new = [player for player in players if player not in (*self._players, *self._taken())]
        self._players = players
        nameless = {_owner(role): viewer for viewer, role in self._roles.items() if _is_nameless(role)}
        if len(new) == 1 and (viewer := nameless.get(self._naming)):
            self.join(viewer, replace(self._roles[viewer], player=new[0]))

    def close(self) -> None:
        for timer in filter(None, self._present.values()):
            timer.cancel()

    def _taken(self) -> list[str]:
        return [role.player for role in self._roles.values() if role.player]

    def _refusal(self, role: Join) -> str | None:
        if role.table:
            return (
                None if self.hearing and self.hearing.table else "This game does not listen through a page."
            )
        if role.player is not None and not usable(role.player):
            return f"That cannot be a name. Use 1 to {LONGEST_NAME} letters, and no colon."
        if role.player in self._taken():
            return f"{role.player} has a phone already. Leave the seat on that one first."
        if sum(not held.table for held in self._roles.values()) >= MOST_SEATS:
            return f"{MOST_SEATS} phones have seats already."
        return None

    def _admit(self, viewer: Viewer, role: Join) -> None:
        self._roles[viewer] = role
        viewer.has_role = True
        viewer.offer("ping", time.monotonic)  # Its sound cannot be timed until it has answered one.
        if role.player:
            viewer.order({"order": "seat", "player": role.player})
            if role.avatar is not None:
                self._avatars = dict([*self._avatars.items(), (role.player, role.avatar)][-2 * MOST_SEATS :])
            if role.microphone != "lost":
                self._found(role.player)
        if self.hearing and role.microphone == "on":
            self.hearing.microphones.join(viewer, _owner(role), viewer.order)

    def _dismiss(self, viewer: Viewer, reason: str) -> None:
        self.leave(viewer)
        viewer.order({"order": "dismiss", "reason": reason})

    def _found(self, player: str) -> None:
        if player not in self._present:
            self._post(Seated(player, connected=True))
        elif timer := self._present[player]:
            timer.cancel()
        self._present[player] = None

    def _lost(self, player: str) -> None:
        del self._present[player]
        self._post(Seated(player, connected=False))


def _is_nameless(role: Join) -> bool:
    return not role.table and role.player is None


def _owner(role: Join) -> str | None:
    return NAMELESS + role.token if _is_nameless(role) else role.player
