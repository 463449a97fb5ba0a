"""Everyone's money, counted from the stored rows with none of the product's scoring.

It knows the founding rules as they stand today, and no others.
"""

from collections import Counter

from games.models import Game
from ledger.models import Payment
from members.models import Night, Person


def game_money(game):
    """Each record's net cents, and the winner if there is one."""
    net, totals, scored = Counter(), dict.fromkeys(game.players, 0), set()
    staked = Counter(dict.fromkeys(game.players, 50 if game.is_first or game.is_last else 25))
    winner, comeback = None, 0
    for entry in game.entries.filter(is_struck=False).order_by("position"):
        player, scores = entry.player_id, dict(entry.scores)
        if entry.kind == "abandoned":
            staked.clear()
        elif entry.kind == "buy-in":
            staked[player] += 15
            totals[player] = comeback
        elif entry.kind == "leaves":
            del totals[player]
        elif entry.kind == "four zeros":
            totals = {player: 0}
        elif entry.kind == "hand":
            payers = {p: 10 for p, points in scores.items() if points}
            scored |= payers.keys()
            totals = {p: n + scores.get(p, 0) for p, n in totals.items()}
            totals = {p: n for p, n in totals.items() if n <= 100}
            if len(totals) == 1 and player not in scored:
                payers = {p: 25 for p in game.players if p != player}
            if len(totals) > 1 and len(set(totals.values())) == 1 and 90 <= totals[player] <= 99:
                totals = dict.fromkeys(totals, 0)
            comeback = max(totals.values())
            net.subtract(payers)
            net[player] += sum(payers.values())
        winner = next(iter(totals)) if len(totals) == 1 else None
    net.subtract(staked)
    if winner:
        net[winner] += staked.total()
    return net, winner


def balances():
    """What each person has won less what they have been paid, open nights included."""
    main = {key: into or key for key, into in Person.objects.values_list("id", "merged_into")}
    net = Counter()
    for night in Night.objects.exclude(state="void"):
        won = []
        for game in Game.objects.filter(night=night, is_struck=False):
            money, winner = game_money(game)
            net.update(money)
            won += [(game, winner)] * bool(winner)
        if night.state == "closed" and len(won) > 1 and len({main[w] for _, w in won}) == 1:
            for game, winner in won:
                net.subtract(dict.fromkeys(game.players, 25))
                net[winner] += 25 * len(game.players)
    for payment in Payment.objects.filter(state="paid").exclude(night__state="void"):
        net[payment.payer_id] += payment.cents
        net[payment.payee_id] -= payment.cents
    merged = Counter()
    for record, cents in net.items():
        merged[main[record]] += cents
    return {person: cents for person, cents in merged.items() if cents}
