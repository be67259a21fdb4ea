"""`voicegm play`, which is also what `voicegm` does with no command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.cli import Commands, hosting
from voicegm.core.errors import UserError
from voicegm.games.registry import GAMES
from voicegm.host.lobby import options
from voicegm.interpret.names import check_players, find_player

if TYPE_CHECKING:
    from voicegm.runtime.plan import Plan

_OWN_CARDS = "The saved game goes on with its own cards. The deck that you named is for the next game."


def register(commands: Commands) -> None:
    parser = commands.add_parser("play", help="host a game")
    parser.add_argument("game", nargs="?", choices=list(GAMES), help="without it, the host asks")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--players", metavar="Ana,Ben", help="skip the roll call and start at once")
    start.add_argument("--resume", action="store_true", help="continue the last unfinished game")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--text", action="store_true", help="no audio: type `Ana: a chicken`, or a command")
    source.add_argument(
        "--recording", type=Path, metavar="FILE", help="hear a file instead of the microphone"
    )
    for flag, form, purpose in (
        ("--option", "NAME=VALUE", "set one of the game's options"),
        ("--mic", "Ana=DEVICE[:CHANNEL]", "give a player a microphone or channel of their own"),
        ("--key", "Ana=a", "give a player a key to press as they answer"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar=form, help=purpose)
    hosting.add_flags(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from voicegm.devices.catalogue import NoAudio
    from voicegm.runtime.typed_lines import in_foreground
    from voicegm.runtime.wiring import host

    plan = _plan(arguments)
    if not (plan.text or plan.recording or arguments.players) and in_foreground():
        from voicegm.runtime.optional_models import offer_to_retry, wanted

        offer_to_retry(wanted(plan.settings.voice, plan.settings.vosk_model), _agrees)
    try:
        host(plan)
    except NoAudio as error:
        instead = _without_sound(plan, str(error), arguments.bare)
        if instead is None:
            return 1
        host(instead)
    return 0


def _without_sound(plan: Plan, fault: str, bare: bool) -> Plan | None:
    """Offers other ways to play. A browser can stand in for a sound device, but not for a synthesiser."""
    from voicegm.screen.lan import lan_addresses
    from voicegm.voice.synthesis import can_speak

    browser = can_speak()
    if not (sys.stdin and sys.stdin.isatty()):
        advice = " To use a tablet's or phone's browser instead, add --browser --lan." if browser else ""
        raise UserError(f"{fault}{advice} To play by typing instead, add --text.")
    print(f"voicegm: {fault}", file=sys.stderr)
    if browser and bare:
        lan = bool(lan_addresses())
        where = "a tablet, phone or laptop on this network" if lan else "this machine"
        if _agrees(f"Use a browser on {where} as the microphone and loudspeaker?"):
            return replace(plan, settings=replace(plan.settings, browser=True, screen=True, lan=lan))
    return replace(plan, text=True) if _agrees("Play by typing instead?") else None


def _agrees(question: str) -> bool:
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")


def _plan(arguments: argparse.Namespace) -> Plan:
    players = (
        () if arguments.players is None else tuple(name.strip() for name in arguments.players.split(","))
    )
    game = arguments.game or (next(iter(GAMES)) if players else None)
    if game and players:
        check_players(players, GAMES[game])
    if arguments.option and (game is None or arguments.resume):
        raise UserError(
            "--option needs a new game and its name, as in: play whatwhat --option cards_to_win=3"
        )
    chosen = (
        {key: options.check(GAMES[game], key, value) for key, value in _pairs("--option", arguments.option)}
        if game
        else {}
    )
    for key in chosen:
        if players and (owner := key.partition(":")[2]):
            _player("--option", owner, players)

    spoken = not arguments.text and not arguments.recording
    if arguments.mic or not spoken:
        if arguments.browser or arguments.satellite:
            flag, device = ("--browser", "a page") if arguments.browser else ("--satellite", "that device")
            raise UserError(
                f"{flag} hears through {device}, so it cannot go with --text, --recording or --mic."
            )
        arguments.browser, arguments.satellite = False, ""  # These flags outrank the settings file.
    plan = hosting.plan_from(arguments)
    notices = (_OWN_CARDS,) if arguments.resume and (arguments.deck or arguments.endless) else ()
    wanted = plan.settings.screen
    opens = spoken and _on_desktop() and (arguments.bare if wanted is None else wanted)
    return replace(
        plan,
        launch=replace(
            plan.launch, game=game, players=players, options=chosen, resume=arguments.resume, notices=notices
        ),
        settings=replace(plan.settings, screen=opens or wanted),
        text=arguments.text,
        recording=arguments.recording,
        open_browser=opens,
        microphones={
            _player("--mic", name, players): device for name, device in _pairs("--mic", arguments.mic)
        },
        keys=_keys(arguments.key, players),
    )


def _pairs(flag: str, given: Sequence[str]) -> list[tuple[str, str]]:
    pairs = [(name.strip(), value.strip()) for name, _, value in (each.partition("=") for each in given)]
    for text, (name, value) in zip(given, pairs, strict=True):
        if not name or not value:
            raise UserError(f"{flag} takes a name, an equals sign and a value, not {text!r}.")
    return pairs


def _player(flag: str, name: str, players: Sequence[str]) -> str:
    player = find_player(name, players) if players else name
    if player is None:
        raise UserError(f"{flag} names {name}, who is not one of the players.")
    return player


def _keys(given: Sequence[str], players: Sequence[str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for name, key in _pairs("--key", given):
        if len(key) != 1 or key.lower() in keys:
            raise UserError(f"--key needs one character for each player, all different, not {key!r}.")
        keys[key.lower()] = _player("--key", name, players)
    return keys


def _on_desktop() -> bool:
    if "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
