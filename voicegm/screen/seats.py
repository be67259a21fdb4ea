"""Which page is the table's microphone, and which is whose seat."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from voicegm.core.events import Event, Renamed, Trouble
from voicegm.core.view import TableView
from voicegm.interpret.names import LONGEST_NAME, find_player, player_called, usable
from voicegm.language.rude import is_rude_name
from voicegm.screen.messages import Join, Played, Refused, Sound, one_line
from voicegm.screen.microphones import ADVICE, FaultWatch, Hearing
from voicegm.screen.seat_states import Seat
from voicegm.screen.viewer import Viewer

MOST_SEATS = 10
NAMELESS = ":"
"""Starts the owner of a phone whose player has yet to say their name. No name can hold it."""
TABLE_TAKEN = "Another page is the table's microphone now."
SEAT_MOVED = "Your seat has moved to another page."


class Seats:
    """`changed` is called whenever a page's summary may have changed."""

    def __init__(self, post: Callable[[Event], None], changed: Callable[[], None]) -> None:
        self.hearing: Hearing | None = None
        self._post = post
        self._changed = changed
        self._view = TableView("lobby")
        self._roles: dict[Viewer, Join] = {}
        self._seats: dict[str, Seat] = {}
        self._watch = FaultWatch(self._announce_faults)
        self._announced: set[str] = set()
        self._naming: str | None = None
        """The nameless phone that heard speech last, unless another microphone has since."""

    def player_at(self, viewer: Viewer) -> str | None:
        return role.player if (role := self._roles.get(viewer)) else None

    def has_phone(self, player: str) -> bool:
        return player in self._seats and self._seats[player].state == "taken"

    def summary(self, viewer: Viewer) -> object:
        listening = [role for role in self._roles.values() if role.microphone == "on"]
        seat = self._seat_of(viewer)
        return {
            "table": any(role.table for role in listening),
            "listening": bool(listening),
            "held": self._held(viewer.token),
            "animals": self._animals_in_use(viewer),
            "own": seat and seat.state,
            "fault": self._watch.faults.get(viewer),
        }

    def join(self, viewer: Viewer, role: Join) -> None:
        """A page states its whole role each time, so saying it again after a reconnection is safe."""
        viewer.token, viewer.asked = role.token, role.player
        self._assign(viewer, role)

    def leave(self, viewer: Viewer) -> None:
        if seat := self._seat_of(viewer):
            seat.apply("lose")
        self._disconnect(viewer)
        self._changed()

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

    def follow(self, view: TableView) -> None:
        """Keeps the seats in step with the host's players. A host that goes to sleep drops nobody."""
        before, self._view = self._view, view
        if (view.players, view.animals) == (before.players, before.animals):
            return
        for name, seat in self._seats.items():
            if name in view.players:
                seat.apply("add")
            elif name in before.players and view.stage != "asleep":
                seat.apply("drop")
        self._name_phones([name for name in view.players if name not in (*before.players, *self._held())])
        self._changed()

    def close(self) -> None:
        self._watch.stop()
        for seat in self._seats.values():
            seat.cancel_timers()

    def _assign(self, viewer: Viewer, role: Join) -> None:
        before = self._seat_of(viewer)
        if role.asks == "rename" and not before:  # The connection was lost on the way.
            before = next((seat for seat in self._seats.values() if seat.token == role.token), None)
        role = self._tidied(role, before.player if before and role.asks == "rename" else None)
        refusal = self._refusal(viewer, role) if _has_role(role) else None
        if refusal and before and role.asks == "rename":
            _answer(viewer, order="seat", player=before.player)
            raise Refused(refusal)
        if refusal:
            self._dismiss(viewer, refusal)
            return
        moved = before is not None and before.player != role.player
        self._disconnect(viewer, for_good=moved or role.player is None)
        if before and moved:
            self._give_up(before, role)
        if _has_role(role):
            self._admit(viewer, role)
        self._changed()

    def _name_phones(self, newcomers: list[str]) -> None:
        """A newcomer gets the nameless phone that they spoke into, or the one that spelt them otherwise."""
        for viewer, role in list(self._roles.items()):
            waiting = role.player and self.has_phone(role.player) and role.player not in self._view.players
            if self._naming and _owner(role) == self._naming and len(newcomers) == 1:
                self._assign(viewer, replace(role, player=newcomers[0], asks="seat"))
            elif waiting and (name := player_called(role.player or "", newcomers)):
                self._assign(viewer, replace(role, player=name, asks="rename"))

    def _held(self, token: str = "") -> list[str]:
        """The players whose seats are held for a browser other than this page's."""
        held = (seat for seat in self._seats.values() if seat.held)
        return [seat.player for seat in held if _browser(seat.token) != _browser(token)]

    def _seat_of(self, viewer: Viewer) -> Seat | None:
        return self._seats.get(self.player_at(viewer) or "")

    def _tidied(self, role: Join, corrected: str | None) -> Join:
        """The role with its name spelt as the table has it, and no microphone where nothing would hear it."""
        if role.player is not None:
            typed = one_line(role.player)
            name = find_player(typed, [n for n in (*self._view.players, *self._held()) if n != corrected])
            role = replace(role, player=name or (typed.title() if typed.islower() else typed))
        return role if self.hearing else replace(role, microphone="off")

    def _refusal(self, viewer: Viewer, role: Join) -> str | None:
        others = [each for page, each in self._roles.items() if page is not viewer]
        if role.table:
            if not (self.hearing and self.hearing.table):
                return "This game does not listen through a page."
            replaced = any(each.table and each.token != role.token for each in others)
            return TABLE_TAKEN if replaced and not role.asks else None
        if role.player is not None and not usable(role.player):
            return f"That cannot be a name. Use 1 to {LONGEST_NAME} letters, and no colon."
        if role.player and role.player not in self._view.players and is_rude_name(role.player):
            return "Please choose another name."
        if role.player in self._held(role.token):
            return f"{role.player}'s seat is on another phone."
        seat = self._seats.get(role.player or "")
        if seat and seat.held and seat.token != role.token and not role.asks:
            return SEAT_MOVED
        if role.asks and viewer not in self._roles and role.avatar in self._animals_in_use(viewer):
            return "Somebody has that animal already."
        if sum(not each.table and _owner(each) != _owner(role) for each in others) >= MOST_SEATS:
            return f"{MOST_SEATS} phones have seats already."
        return None

    def _animals_in_use(self, viewer: Viewer) -> list[int]:
        others = (role for page, role in self._roles.items() if page is not viewer)
        chosen = [role.avatar for role in others if role.player not in self._view.animals]
        seated = [self._view.animals.get(name) for name in self._view.players]
        return sorted({animal for animal in (*seated, *chosen) if animal is not None})

    def _give_up(self, seat: Seat, role: Join) -> None:
        """A name that is corrected to that of another player is a move to their seat."""
        players = self._view.players
        if role.asks == "rename" and role.player and seat.player in players and role.player not in players:
            self._post(Renamed(seat.player, role.player))
            seat.apply("rename")
        else:
            seat.apply("release")

    def _admit(self, viewer: Viewer, role: Join) -> None:
        for other, held in list(self._roles.items()):
            if _owner(held) == _owner(role):
                self._dismiss(other, TABLE_TAKEN if role.table else SEAT_MOVED)
        self._roles[viewer] = role
        viewer.has_role = True
        viewer.offer("ping", time.perf_counter)  # Its sound cannot be timed until it has answered one.
        _answer(viewer, order="seat", player=role.player)
        if role.player:
            self._sit(viewer, role, role.player)
        if self.hearing and role.microphone == "on":
            self.hearing.microphones.join(viewer, _owner(role), viewer.order, role.quiet)
            self._watch.start(self.hearing.microphones)

    def _sit(self, viewer: Viewer, role: Join, player: str) -> None:
        in_use = {*self._held(), *(each.player for each in self._roles.values())}
        self._seats = {name: seat for name, seat in self._seats.items() if name in in_use}
        seat = self._seats.setdefault(player, Seat(player, self._post, self._changed))
        seat.token = role.token
        animal = None if role.avatar in self._animals_in_use(viewer) else role.avatar
        seat.apply("ask" if role.asks else "return", animal)
        if player in self._view.players:
            seat.apply("add")
        if role.microphone == "lost":
            seat.apply("lose")

    def _disconnect(self, viewer: Viewer, *, for_good: bool = False) -> None:
        viewer.has_role = False
        role = self._roles.pop(viewer, None)
        if role and self.hearing and role.microphone == "on":
            self.hearing.microphones.leave(viewer, for_good=for_good)

    def _dismiss(self, viewer: Viewer, reason: str) -> None:
        self.leave(viewer)
        _answer(viewer, order="dismiss", reason=reason)

    def _announce_faults(self) -> None:
        """A page shows its fault for as long as it lasts. The host says each one once."""
        for viewer, role in self._roles.items():
            if (fault := self._watch.faults.get(viewer)) and self._view.stage != "asleep":
                device = "the table's page" if role.table else f"{role.player or 'somebody'}'s phone"
                if (advice := ADVICE[fault].format(device=device)) not in self._announced:
                    self._announced.add(advice)
                    self._post(Trouble(advice))
        self._changed()


def _answer(viewer: Viewer, **order: object) -> None:
    """An answer names the request, so that a page which has asked for something else since can ignore it."""
    viewer.order({**order, "asked": viewer.asked})


def _browser(token: str) -> str:
    """A token names a browser and, after a dot, one of its tabs."""
    return token.partition(".")[0]


def _has_role(role: Join) -> bool:
    return role.table or role.player is not None or role.avatar is not None


def _owner(role: Join) -> str | None:
    """Whose microphone the page is. None is the table's."""
    return None if role.table else role.player or NAMELESS + role.token
