import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubsite.common import spreadsheets
from clubsite.common.access import Request, Role
from clubsite.common.forms import filters, form_page, posted
from clubsite.common.paging import window
from clubsite.common.refusal import Refusal
from clubsite.common.submissions import done, undo_by
from clubsite.common.tables import PAGE_SIZE, as_dollars, list_page, wanted_export
from clubsite.common.words import dollars
from ledger import payments, queries
from ledger.forms import PaymentForm, TransferFilter
from ledger.models import DayTotal, Payment, Transfer
from ledger.settling import Due
from ledger.tables import BalanceTable, StatementTable, TransferTable
from members.directory import Directory
from members.models import Night
from members.nights import night_view


def settling(night: Night | None, people: Directory, dues: list[Due]) -> dict[str, Any]:
    """What the settling-up card shows."""
    dealt_with = Payment.objects.filter(night=night, evens_out=None).exclude(
        state=Payment.State.UNDONE
    )
    recent = dealt_with.order_by("id") if night else dealt_with.order_by("-id")[:5]
    return {
        "action": f"{night.get_absolute_url()}settle/" if night else "/ledger/settle/",
        "dues": [
            (people.name(due.payer), people.name(due.payee), due.cents, ".".join(map(str, due)))
            for due in dues
        ],
        "is_carried": any(payment.state == Payment.State.CARRIED for payment in recent),
        "done": [(people.name(p.payer_id), people.name(p.payee_id), p) for p in recent],
    }


def balances(request: Request) -> HttpResponseBase:
    people = Directory()
    owed = queries.debts(people)
    rows = [
        {"id": person, "name": people.name(person), "owed": owed[person], "won": won}
        for person, (won, _) in queries.totals(people).items()
        if owed[person] or not people[person].is_hidden
    ]
    card = settling(None, people, queries.plan(None, people, owed))
    table = BalanceTable(sorted(rows, key=lambda row: (-owed[row["id"]], row["name"])))
    return list_page(request, table, "balances", "ledger/balances.html", settling=card)


@require_POST
def settle_club(request: Request) -> HttpResponse:
    return _settle(request, None)


@night_view(Role.MEMBER)
@require_POST
def settle_night(request: Request, night: Night) -> HttpResponse:
    return _settle(request, night)


def _settle(request: Request, night: Night | None) -> HttpResponse:
    lines = request.POST.getlist("one") or request.POST.getlist("due")
    try:
        dues = [Due(*map(int, line.split("."))) for line in lines]
    except (ValueError, TypeError):
        raise Refusal("That is not one of the payments on the list.") from None
    state = Payment.State.CARRIED if night and "carry" in request.POST else Payment.State.PAID
    return _recorded(
        request, payments.settle(request.visitor.name, night, request.club.today, dues, state)
    )


def _recorded(request: Request, made: Sequence[Payment], preface: str = "") -> HttpResponse:
    first, *others = made
    also = " ".join(str(payment.id) for payment in others)
    return done(
        request,
        preface + payments.words(made, Directory()),
        first.night or "balances",
        undo=undo_by(reverse("undo_payment", args=[first.id]), also=also),
        subject_id=first.id,
    )


def record_payment(request: Request) -> HttpResponse:
    who, people = request.visitor.name, Directory()
    form = PaymentForm(posted(request), people)

    def save(data: dict[str, Any]) -> HttpResponse:
        due, choice = (
            Due(data["payer"], data["payee"], int(data["amount"] * 100)),
            request.POST.get("choice"),
        )
        paid = Payment.objects.filter(state=Payment.State.PAID)
        earlier, preface = paid.filter(id=request.submission.last_subject() or 0).first(), ""
        if earlier and payments.due_of(earlier, people) == due:
            return _recorded(request, [earlier], "Recorded already. ")
        if earlier and payments.due_of(earlier, people)._replace(cents=due.cents) == due:
            if choice not in ("replace", "both"):
                context = {"form": form, "earlier": payments.words([earlier], people)}
                return render(
                    request, "ledger/replace_payment.html", context | {"cents": due.cents}
                )
            if choice == "replace":
                payments.undo(who, earlier)
                preface = f"The {dollars(earlier.cents)} is taken back. "
        return _recorded(request, [payments.pay(who, request.club.today, due)], preface)

    return form_page(request, form, save, title="Record a payment", place="ledger")


@require_POST
def undo_payment(request: Request, number: int) -> HttpResponse:
    """`also` lists the others that one tap made."""
    payment = get_object_or_404(Payment, id=number)
    others = Payment.objects.filter(id__in=re.findall("[0-9]{1,12}", request.POST.get("also", "")))
    standing = [payment, *others.exclude(state=Payment.State.UNDONE).order_by("id")]
    said = f"Taken back. {payments.words(standing, Directory())}"
    for each in standing:
        payments.undo(request.visitor.name, each)
    return done(request, said, payment.night or "balances")


def statement(request: Request, number: int) -> HttpResponseBase:
    """A line a day, newest first, each with the balance after it."""
    people = Directory()
    if number not in people:
        raise Http404
    person = people[number]
    own = DayTotal.objects.filter(person__in=people.records_of(number))
    days = own.values_list("date").annotate(Sum("won"), Sum("received"))
    won, received = queries.totals(people).get(person.id, (0, 0))

    def with_balances(rows: Iterable[Any], balance: int) -> Iterator[dict[str, Any]]:
        for day, gain, taken in rows:
            yield {
                "person": person.id,
                "date": day,
                "won": gain,
                "paid": -taken,
                "balance": balance,
            }
            balance -= gain - taken

    if kind := wanted_export(request):
        table = StatementTable(list(with_balances(days.order_by("-date"), won - received)))
        return spreadsheets.download(table.as_values(), f"statement-{person.id}", kind)
    count = own.aggregate(days=Count("date", distinct=True))["days"]
    page = Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("page"))
    start, end = max(page.start_index() - 1, 0), page.end_index()
    # Reading from the nearer end keeps the last page as quick as the first.
    if start <= count - end:
        rows = list(days.order_by("-date")[:end])
        balance = won - received - sum(gain - taken for _, gain, taken in rows[:start])
        rows = rows[start:]
    else:
        rows = list(days.order_by("date")[: count - start])[::-1]
        balance = sum(gain - taken for _, gain, taken in rows)
        rows = rows[: end - start]
    table = StatementTable(list(with_balances(rows, balance)))
    context = {"table": table, "page": page, "person": person, "won": won, "owed": won - received}
    return render(request, "ledger/statement.html", context)


def transfers(request: Request) -> HttpResponseBase:
    people = Directory()
    form = TransferFilter(request.GET, people)
    wanted = filters(form)
    lookups = {"kind": wanted["kind"], "date__gte": wanted["since"], "date__lte": wanted["until"]}
    found = Transfer.objects.filter(**{key: value for key, value in lookups.items() if value})
    records = people.records_of(wanted["person"]) if wanted["person"] else []
    oldest_first = request.GET.get("sort") == "date"

    def row(transfer: Any) -> dict[str, Any]:
        kind = Transfer.KINDS[transfer.kind]
        return {
            "date": transfer.date,
            "payer": people.name(transfer.payer_id) if transfer.payer_id else "Kitty",
            "payee": people.name(transfer.payee_id) if transfer.payee_id else "Kitty",
            "cents": transfer.cents,
            "kind": f"{kind} taken back" if transfer.reverses_id else kind,
            "cause": transfer.cause,
        }

    if kind := wanted_export(request):
        if records:
            found = found.filter(Q(payer__in=records) | Q(payee__in=records))
        spreadsheets.check_room(kind, found.count())
        ordered = found.order_by(*(("date", "id") if oldest_first else ("-date", "-id")))
        # Streamed past django-tables2, which would hold millions of rows at once.
        lines = (
            (r["date"], r["payer"], r["payee"], as_dollars(r["cents"]), r["kind"])
            for r in map(row, ordered.values_list(named=True).iterator())
        )
        return spreadsheets.download(chain(TransferTable([]).as_values(), lines), "transfers", kind)
    sides = [found.filter(**{side: record}) for side in ("payer", "payee") for record in records]
    shown = window(request, sides or [found], "date", descending=not oldest_first)
    table = TransferTable([row(transfer) for transfer in shown.rows])
    context = {"table": table, "window": shown, "form": form, "oldest_first": oldest_first}
    return render(request, "ledger/transfers.html", context)
