"""Who plays with whom, at the start and when the table changes in mid-game."""

from dataclasses import replace
from itertools import cycle
from math import ceil

from voicegm.core.moves import Setup
from voicegm.games.wherewolf import trail
from voicegm.games.wherewolf.state import State, Team

TEAM_NAMES = ("sleuths", "wolves")
_LARGEST_TEAM = 5


def seated(setup: Setup) -> State:
    players = setup.players
    split = len(players) == _LARGEST_TEAM and setup.options["five_players"] == "teams"
    if split or len(players) > _LARGEST_TEAM:
        half = ceil(len(players) / 2)
        return State(setup.seed, setup.options, (Team(players[:half], 1), Team(players[half:], 1)))
    return State(setup.seed, setup.options, (Team(players, int(setup.options["start"])),))


def starting_with(state: State, player: str | None) -> State:
    for at, team in enumerate(state.teams):
        if player in team.players:
            state = replace(state, playing=at)
            return replace(state, teams=state.teams_with(replace(team, who=team.players.index(player))))
    return state


def reseated(state: State, setup: Setup) -> State:
    """The same game with other players or options. On another map, markers keep their share of the way."""
    fresh = seated(setup)
    starter = state.team.seat(0)
    if state.round == 1 and state.phase not in ("settled", "ending", "over"):
        teams = tuple(
            replace(team, tokens=old.tokens)
            for team, old in zip(fresh.teams, cycle(state.teams), strict=False)
        )
        return starting_with(replace(state, options=setup.options, teams=teams, playing=0), starter)
    scale = trail.section_length(fresh) / trail.section_length(state)
    if len(fresh.teams) == len(state.teams):
        sides = zip(state.teams, _sides(state, setup.players), strict=True)
        teams = tuple(_moved(team, players, scale) for team, players in sides)
        return replace(state, options=setup.options, teams=teams, wolf=_wolf(state, teams[0], scale))
    leader = max(state.teams, key=lambda team: team.position)
    teams = tuple(_moved(leader, team.players, scale) for team in fresh.teams)
    wolf = 0 if fresh.race else max(0, teams[0].position - fresh.team.position)
    return replace(
        state,
        options=setup.options,
        teams=teams,
        wolf=wolf,
        playing=0,
        answering=False,
        tie_breaks=0,
        tie_steps=(),
    )


def _sides(state: State, players: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Everyone stays put, unless the teams would be uneven. Newcomers join the smaller one."""
    sides = [[name for name in team.players if name in players] for team in state.teams]
    for name in players:
        if not any(name in side for side in sides):
            min(sides, key=len).append(name)
    while len(max(sides, key=len)) - len(min(sides, key=len)) > 1:
        min(sides, key=len).append(max(sides, key=len).pop())
    return [tuple(side) for side in sides]


def _moved(team: Team, players: tuple[str, ...], scale: float) -> Team:
    starter = team.seat(0)
    seats = replace(team, players=players).seats
    who = seats.index(starter) if starter in seats else team.who % len(seats)
    return replace(team, players=players, who=who, position=ceil(team.position * scale))


def _wolf(state: State, team: Team, scale: float) -> int:
    """Rounding must neither get the team caught nor set it free."""
    if caught := trail.shortfall(state):
        return team.position + caught - 1
    return min(int(state.wolf * scale), team.position - 1)
