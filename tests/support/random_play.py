"""Random plays and corrections, for the seeded tests."""

from games.engine.scoring import Play, PlayKind
from games.queries.replay import load_night
from games.services import corrections
from members.queries.directory import Directory
from tests.support.helpers import WHO

POINTS = (0, 0, 5, 45, 45, 50, 95, 101)


def random_hand(random, players):
    out = random.choice(players)
    return Play(PlayKind.HAND, out, {p: random.choice(POINTS) for p in players if p != out})


def play_once(table, random):
    games = load_night(table.night).games
    if not games or table.played.sheet.ending:
        table.deal(is_first=random.random() < 0.3, is_last=random.random() < 0.2)
        return
    sheet = table.played.sheet
    if sheet.undecided and random.random() < 0.7:
        table.play(Play(random.choice([PlayKind.BUY_IN, PlayKind.SITS_OUT]), sheet.undecided[0]))
    elif random.random() < 0.1:
        kind = random.choice([PlayKind.FOUR_ZEROS, PlayKind.LEAVES, PlayKind.ABANDONED])
        table.play(Play(kind, None if kind == PlayKind.ABANDONED else sheet.still_in[0]))
    else:
        table.play(random_hand(random, sheet.still_in))


def correct_once(table, random):
    played, people = random.choice(load_night(table.night).games), Directory()
    names, players = people.names(people.records), played.game.players
    at = random.randint(0, len(played.plays))
    if at == len(played.plays):
        change = corrections.inserting(
            played, random.randint(0, at), random_hand(random, players), names
        )
    elif (old := played.plays[at]).kind == PlayKind.HAND and random.random() < 0.7:
        change = corrections.replacing(
            played, old, random_hand(random, [old.player, *old.scores]), names
        )
    else:
        change = corrections.striking(played, old, names)
    stands = random.random() < 0.2
    corrections.correct(WHO, table.night, played, change, stand_as_played=stands)
