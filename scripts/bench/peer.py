"""Serves I Hate Money with six members and N bills. Run by the peer's own Python."""

import random
import sqlite3
import sys
from datetime import date, timedelta

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.models import Person, Project, db
from ihatemoney.run import create_app
from ihatemoney.utils import generate_password_hash
from waitress.server import create_server

folder, bills = sys.argv[1], int(sys.argv[2])
database, members = f"{folder}/peer-{bills}.sqlite3", range(1, 7)
# It would otherwise fetch exchange rates from the internet.
CurrencyConverter.get_rates = lambda _: {"XXX": 1.0}


class Settings:
    SQLALCHEMY_DATABASE_URI = f"sqlite:///{database}"
    SECRET_KEY = "the peer holds nothing"
    SESSION_COOKIE_SECURE = ACTIVATE_DEMO_PROJECT = False
    MAIL_SUPPRESS_SEND = True


app = create_app(Settings, instance_path=folder)
with app.app_context():
    details = {"contact_email": "club@example.invalid", "default_currency": "XXX"}
    db.session.add(
        Project(id="club", name="club", password=generate_password_hash("uno"), **details)
    )
    db.session.add_all(
        Person(id=n, name=f"Player {n}", project_id="club", weight=1) for n in members
    )
    db.session.commit()
dice = random.Random(bills)
with sqlite3.connect(database) as connection:
    for bill in range(1, bills + 1):
        day = str(date.today() - timedelta(weeks=(bills - bill) // 6))
        connection.execute(
            "INSERT INTO bill (id, payer_id, amount, converted_amount, date, creation_date, what, "
            "bill_type, external_link, original_currency) "
            "VALUES (:id, :payer, :sum, :sum, :day, :day, 'Game', 'EXPENSE', '', 'XXX')",
            {
                "id": bill,
                "payer": dice.choice(members),
                "sum": dice.randint(1, 60) / 20,
                "day": day,
            },
        )
        connection.executemany("INSERT INTO billowers VALUES (?, ?)", [(bill, n) for n in members])
server = create_server(app, host="127.0.0.1", port=0)
print(server.effective_port, flush=True)
server.run()
