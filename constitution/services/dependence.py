"""Which votes could not stand without an earlier one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from clubsite.common.refusal import Refusal
from constitution.engine.counting import passes
from constitution.engine.rules import check_sense
from constitution.models import Article, Motion
from constitution.queries.editions import Constitution
from constitution.queries.timeline import just_before
from members.engine.standing import Status
from members.queries.directory import Directory
from members.queries.standings import standings_on

Kind = Motion.Kind


@contextmanager
def keeping_later_votes(changing: Motion, refusal: str) -> Iterator[None]:
    """Refuse a change to one vote, made inside this, if it leaves another without its footing."""
    touches_voters = bool(changing.subject_id) or "votes_needed" in changing.rule_values
    constitution = Constitution.load()
    before = dict(_without_footing(constitution, touches_voters))
    heirs = list(_keeping_its_words(changing, constitution))
    yield
    after = Constitution.load()
    fallen = [
        f"“{vote.question}” ({vote.when}), which {why}"
        for vote, why in _without_footing(after, touches_voters)
        if vote not in before
    ]
    if changing not in after.passed:
        fallen += [f"“{vote.question}” ({vote.when}), which kept its words" for vote in heirs]
    if fallen:
        raise Refusal(f"{refusal}: {'; '.join(fallen)}.")
    after.timeline.check_sense()


def _keeping_its_words(vote: Motion, constitution: Constitution) -> Iterator[Motion]:
    """Later rewordings that were drafted on this one's, and would keep part of it in force."""
    if vote.kind != Kind.REWORD or not vote.article or vote not in constitution.passed:
        return
    old, new = (constitution.section(vote.article, at) for at in (just_before(vote), vote.moment))
    brought = set(new.text.split() if new else ()) - set(old.text.split() if old else ())
    for later in constitution.passed:
        is_built_on_it = later.moment > vote.moment and later.moment[1] > vote.moment[1]
        kept = {word.strip(".,;:") for word in later.body.split()} & {
            w.strip(".,;:") for w in brought
        }
        if is_built_on_it and later.article_id == vote.article_id and len(kept) > len(brought) / 2:
            yield later


def _without_footing(constitution: Constitution, with_voters: bool) -> Iterator[tuple[Motion, str]]:
    people, articles = Directory(), {article.id: article for article in constitution.articles}
    for vote in constitution.passed:
        article = articles.get(vote.article_id or 0)
        why = _senseless(vote, constitution) or (
            article and _lacks_article(vote, article, constitution)
        )
        if not why and with_voters and vote.decided_on:
            why = _lacks_people(vote, vote.decided_on, constitution, people)
        if why:
            yield vote, why


def _senseless(vote: Motion, constitution: Constitution) -> str:
    """The vote is to blame if the rules stop making sense with it."""
    problems = []
    for moment in (just_before(vote), vote.moment) if vote.rule_values else ():
        try:
            check_sense(constitution.timeline.at(moment))
            problems.append("")
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems and problems[1] and not problems[0]:
        return f"would break the rules ({problems[1].removesuffix('.')})"
    return ""


def _lacks_article(vote: Motion, article: Article, constitution: Constitution) -> str:
    if vote.kind not in (Kind.REWORD, Kind.REPEAL):
        return ""
    then = constitution.section(article, just_before(vote))
    is_missing = then.is_repealed if then else article.kind == Article.Kind.VOTED
    return "changed an article that would not be in force" if is_missing else ""


def _lacks_people(vote: Motion, day: date, constitution: Constitution, people: Directory) -> str:
    if not vote.night_id and vote.kind not in (Kind.ADMIT, Kind.EXPEL):
        return ""
    # Memberships begin and end after a night, so one that did either shows on one side only.
    eve, after = standings_on(day - timedelta(days=1), people), standings_on(day, people)
    that_day = [
        m for m in constitution.passed if m.decided_on == day and m.kind in (Kind.ADMIT, Kind.EXPEL)
    ]

    def was_member(person: int) -> bool:
        own = [m for m in that_day if m.subject_id in people.records_of(person)]
        earlier = [m.kind == Kind.ADMIT for m in own if m.moment < vote.moment]
        return [eve[person].is_member or (not own and after[person].is_member), *earlier][-1]

    if vote.subject_id and vote.kind in (Kind.ADMIT, Kind.EXPEL):
        subject = people.canonical_id(vote.subject_id)
        if was_member(subject) == (vote.kind == Kind.ADMIT):
            taken_for = "a guest" if was_member(subject) else "a member"
            return f"took {people.name(subject)} for {taken_for}"
    ballots = {people.canonical_id(b.voter_id): b.is_yea for b in vote.ballots.all()}
    if not ballots:
        return ""
    for person in eve.keys() - ballots.keys():
        if eve[person].status == after[person].status == Status.ORIGINAL:
            return f"was held without {people.name(person)}"
    void = [voter for voter in ballots if not was_member(voter)]
    counted = [is_yea for voter, is_yea in ballots.items() if voter not in void]
    needed = constitution.timeline.at(just_before(vote)).votes_needed
    if passes(sum(counted), len(counted) - sum(counted), needed):
        return ""
    return f"passed on the vote of {people.name(void[-1])}" if void else "was not unanimous"
