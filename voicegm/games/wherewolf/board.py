"""Draws the view and the score from the state."""

from collections.abc import Mapping

from voicegm.games.wherewolf import little, trail
from voicegm.games.wherewolf.referee import PARTS, SENTENCE_PARTS
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import HOST, TOKENS, Part, State
from voicegm.games.wherewolf.telling import at_stake, rule_lines, spoken, written
from voicegm.games.wherewolf.view import Board, PartView, SectionView, TeamView, WordView
from voicegm.language.rude import clean


def score(state: State) -> Mapping[str, object]:
    first, last = state.teams[0], state.teams[-1]
    fields: dict[str, object] = {
        "team": first.position,
        "wolf": state.wolf,
        "tokens": trail.tokens(state, first),
    }
    if state.race:
        fields |= {"wolf": last.position, "wolf_tokens": trail.tokens(state, last)}
        fields["teams"] = [list(team.players) for team in state.teams]
    if state.tie_breaks:
        fields["tie_break"] = list(state.tie_score)
    return fields


def board(state: State) -> Board:
    length = trail.section_length(state)
    stakes = at_stake(state) if state.in_play else None
    return Board(
        phase=state.phase,
        round=state.round,
        sections=tuple(
            SectionView(at * length + 1, (at + 1) * length, trail.timed(state, seconds), TOKENS[at])
            for at, seconds in enumerate(trail.SECONDS)
        ),
        goal=trail.goal(state),
        teams=tuple(_team(state, at) for at in range(len(state.teams))),
        playing=state.playing,
        wolf=None if state.race else min(state.wolf, trail.goal(state)),
        letters=little.letters_shown(state),
        bonus=trail.letter_bonus(state) if state.in_play and not state.paid else trail.earned_bonus(state),
        parts=tuple(_part(state, at) for at in range(len(PARTS))) if state.letters else (),
        part=state.part if state.in_play else None,
        player=state.player if state.in_play else None,
        helper=state.team.helper,
        helping=state.turn.helped,
        tie_break=state.tie_breaks > 0,
        outcome=state.outcome,
        sentences=tuple(map(spoken, state.sentences)),
        stakes=written(stakes) if stakes else "",
        suggestion=clean(state.turn.suggestion),
        winners=state.winners,
        rules=tuple(map(written, rule_lines(state))),
    )


def _team(state: State, at: int) -> TeamView:
    team = state.teams[at]
    return TeamView(
        TEAM_NAMES[at].capitalize(),
        team.players,
        min(team.position, trail.goal(state)),
        trail.tokens(state, team),
        max(trail.tradable(state, team), trail.tokens(state, team)),
        state.tie_score[at],
    )


def _part(state: State, at: int) -> PartView:
    said = at < len(state.parts)
    player, paid = state.author(at), at in state.paid
    if at == SENTENCE_PARTS:
        player = state.author(at - 1) if state.complete else player
        return PartView(PARTS[at], HOST if state.is_recited_for(player) else player, (), state.complete, paid)
    letter = little.letter(state) if state.is_little(player) else ""
    return PartView(PARTS[at], player, _words(state.parts[at]) if said else (), said, paid, letter)


def _words(part: Part) -> tuple[WordView, ...]:
    shown, written = clean(part.text).split(), part.text.split()
    # Masking a rude phrase can change the number of words, and then the marks would be on the wrong ones.
    keys = part.keys if len(shown) == len(written) else ()
    return tuple(WordView(word, at in keys) for at, word in enumerate(shown))
