"""Every address, with the least role that may use it."""

from django.urls import URLResolver, get_resolver, reverse

ROLES = {
    "anyone": "sign_in sign_out set_up restore_first welcome sample join manifest",
    "pass": """tonight night board events enter settle_clash stay undo deal resume radio scoreboard
        game game_details edit_entry insert_entry game_players more arrive leave seats sheet
        night_note rules constitution article amendments rulings founding_text table_card_pdf""",
    "member": """archive open_night past_nights blank_sheet_pdf attendance_cell phones issue_pass
        end_pass undo_ending score_sheet_pdf close void_night move_night night_history trace motion
        what_if standings charts hall feats player yearbook export balances settle_club
        record_payment undo_payment statement payments pay_on_leaving transfers settle_night grid
        excuse withdraw_excuse founding_text_pdf constitution_pdf motions new_motion
        new_motion_of_kind new_motion_on_article edit_motion withdraw_motion old_vote roster person
        bring_motion_again put_on_card shoebox copy_sheet copy_winners read_sheet undo_copy
        add_photos photo thumbnail remove_photo
        club password check_books history report""",
    "secretary": """reopen apply_old_vote import import_preview import_progress add_person
        edit_person delete_person partner membership_event withdraw_event remove_couple fix_article
        edit_founding_text reading void_vote merge unmerge start accounts account_link
        restore_vote correct_vote confirm_ruling stakes sections switch_text roll_call
        copy_again gap
        change_account settings backup retry_backup restore rebuild""",
}
LEAST_ROLE = {name: role for role, names in ROLES.items() for name in names.split()}
_SPECIAL = {
    "trace": {"kind": "game"},
    "export": {"name": "sheets", "kind": "csv"},
    "report": {"name": "members"},
    "feats": {"kind": "shut-out"},
}


def routes(patterns=None, parts=(), namespace=None):
    """Each address's name, its namespace, and the names of its parts."""
    for route in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parts, *route.pattern.converters)
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, own, route.namespace or namespace)
        else:
            yield route.name, namespace, own


def addresses(*, motion, **values):
    values = {"token": "abc", "digest": "abc", "slug": "buy-ins", "kind": "reword", **values}
    found = {}
    for name, namespace, parts in routes():
        own = values | _SPECIAL.get(name, {})
        if any(word in name for word in ("motion", "vote", "what_if")):
            own["number"] = motion
        found[name] = reverse(f"{namespace}:{name}", kwargs={part: own[part] for part in parts})
    return found | {"trace": f"/trace/game-{values['game_id']}/"}
