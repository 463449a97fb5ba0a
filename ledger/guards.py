"""Triggers that make the database itself refuse to change or delete a transfer.

SQLite drops a table's triggers when a migration rebuilds it, so a migration that alters
Transfer must create them again.
"""

_ACTIONS = ("UPDATE", "DELETE")
_REASON = "transfers are never changed; post a reversal"


def creating(vendor: str) -> list[str]:
    if vendor == "sqlite":
        setup, body = [], f"BEGIN SELECT RAISE(ABORT, '{_REASON}'); END"
    else:
        body = "EXECUTE FUNCTION ledger_refuse()"
        setup = [
            "CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{_REASON}'; END $$"
        ]
    return setup + [
        f"CREATE TRIGGER ledger_no_{action} BEFORE {action} ON ledger_transfer FOR EACH ROW {body}"
        for action in _ACTIONS
    ]


def dropping(vendor: str) -> list[str]:
    table = "" if vendor == "sqlite" else " ON ledger_transfer"
    return [f"DROP TRIGGER IF EXISTS ledger_no_{action}{table}" for action in _ACTIONS]
