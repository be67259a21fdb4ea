"""What `play` and `listen` share: their common flags, and the venue that these describe."""

from __future__ import annotations

import argparse
import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.core.errors import UserError

if TYPE_CHECKING:
    from voicegm.runtime.plan import Plan

_SEEDS = 1_000_000


def add_flags(parser: argparse.ArgumentParser) -> None:
    cards = parser.add_mutually_exclusive_group()
    cards.add_argument("--deck", type=Path, metavar="PATH", help="play a deck of your own")
    cards.add_argument("--endless", action="store_true", help="deal fresh scenes instead of the 53 cards")
    parser.add_argument("--seed", type=int, metavar="N", help="the same cards and dice for the same play")
    parser.add_argument("--screen", action=argparse.BooleanOptionalAction, help="serve the table screen")
    parser.add_argument("--port", type=int, metavar="N", help="the screen's port")
    parser.add_argument("--lan", action="store_true", help="let tablets, TVs and phones on this network join")
    parser.add_argument(
        "--new-link", action="store_true", help="renew --lan's link; the old one stops working"
    )
    parser.add_argument(
        "--browser",
        action=argparse.BooleanOptionalAction,
        help="a browser is the microphone and loudspeaker, in place of a sound card",
    )
    parser.add_argument(
        "--satellite",
        metavar="HOST[:PORT]",
        help="a Home Assistant speaker is the microphone and loudspeaker",
    )
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="your own, for --lan's secure link")
    parser.add_argument("--certificate-key", type=Path, metavar="FILE", help="its key, if that is apart")
    parser.add_argument("--events", type=Path, metavar="FILE", help="append what happens, as JSON lines")
    parser.add_argument("--vosk-model", type=Path, metavar="FOLDER", help="a Vosk model of your own")
    parser.add_argument(
        "--save-audio", nargs="?", const=True, metavar="FOLDER", help="keep each answer as a case for `judge`"
    )


def plan_from(arguments: argparse.Namespace, *, shelf: bool = False) -> Plan:
    from voicegm.cards.builtin import CardDecks
    from voicegm.games.registry import GAMES
    from voicegm.host.reducer import Launch
    from voicegm.host.state import Venue
    from voicegm.runtime.plan import Plan
    from voicegm.store import paths
    from voicegm.store.settings import load_settings

    stored = load_settings(tuple(GAMES.values()))
    lan = arguments.lan or stored.lan
    if arguments.browser and arguments.satellite:
        raise UserError("Only one of --browser and --satellite can be the microphone and loudspeaker.")
    satellite = (
        None
        if arguments.browser
        else stored.satellite
        if arguments.satellite is None
        else arguments.satellite
    )
    browser = not satellite and (stored.browser if arguments.browser is None else arguments.browser)
    if browser and arguments.screen is False:
        raise UserError("--browser listens through the table screen, so it cannot go with --no-screen.")
    if (arguments.certificate and not lan) or (arguments.certificate_key and not arguments.certificate):
        raise UserError("--certificate goes with --lan, and --certificate-key with both.")
    wants_screen = True if arguments.lan or browser or arguments.port is not None else stored.screen
    clips = paths.clips_dir() if arguments.save_audio is True else arguments.save_audio
    settings = replace(
        stored,
        deck=arguments.deck or stored.deck,
        screen=wants_screen if arguments.screen is None else arguments.screen,
        port=stored.port if arguments.port is None else arguments.port,
        lan=lan,
        browser=browser,
        satellite=satellite,
        certificate=arguments.certificate or stored.certificate,
        certificate_key=arguments.certificate_key if arguments.certificate else stored.certificate_key,
        vosk_model=arguments.vosk_model or stored.vosk_model,
        save_audio=Path(clips) if clips else stored.save_audio,
    )
    if arguments.new_link:
        from voicegm.screen.link import forget_link

        forget_link()
    seeded = arguments.seed is not None
    decks = CardDecks(settings.deck, seeded=seeded)
    venue = Venue(
        games=GAMES,
        decks={"whatwhat": decks},
        settings=settings.options,
        rate=settings.rate or 1.0,
        shelf=shelf,
        remember_voices=settings.remember_voices,
    )
    launch = Launch(
        seed=arguments.seed if seeded else secrets.randbelow(_SEEDS),
        seeded=seeded,
        deck="endless" if arguments.endless else None,
        grown_up=settings.grown_up,
    )
    return Plan(venue, launch, settings, decks.refresh, events=arguments.events)
