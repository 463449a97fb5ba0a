from django.urls import path

from constitution.views import (
    articles,
    ballot,
    drafting,
    motions,
    old_votes,
    own_text,
    rulings,
    stakes,
)

app_name = "constitution"
urlpatterns = [
    path("constitution/", articles.edition, name="constitution"),
    path("constitution/articles/<slug:slug>/", articles.article, name="article"),
    path("constitution/articles/<slug:slug>/fix/", articles.fix_article, name="fix_article"),
    path("constitution/articles/<slug:slug>/card/", articles.put_on_card, name="put_on_card"),
    path("constitution/amendments/", articles.amendments, name="amendments"),
    path("constitution/rulings/", rulings.rulings, name="rulings"),
    path("constitution/rulings/confirm/", rulings.confirm, name="confirm_ruling"),
    path("constitution/stakes/", stakes.stakes, name="stakes"),
    path("constitution/sections/", own_text.sections, name="sections"),
    path("constitution/sections/switch/", own_text.switch, name="switch_text"),
    path("constitution/constitution.pdf", articles.constitution_pdf, name="constitution_pdf"),
    path("constitution/table-card.pdf", articles.table_card_pdf, name="table_card_pdf"),
    path("constitution/founding-text/", own_text.founding_text, name="founding_text"),
    path(
        "constitution/founding-text/edit/",
        own_text.edit_founding_text,
        name="edit_founding_text",
    ),
    path("constitution/founding-text.pdf", own_text.founding_text_pdf, name="founding_text_pdf"),
    path("motions/", motions.motions, name="motions"),
    path("motions/new/", drafting.new_motion, name="new_motion"),
    path("motions/new/<slug:kind>/", drafting.new_motion, name="new_motion_of_kind"),
    path("motions/new/<slug:kind>/<slug:slug>/", drafting.new_motion, name="new_motion_on_article"),
    path("motions/reading/", rulings.reading, name="reading"),
    path("motions/<id:number>/", ballot.motion_page, name="motion"),
    path("motions/<id:number>/edit/", drafting.edit_motion, name="edit_motion"),
    path("motions/<id:number>/withdraw/", motions.withdraw, name="withdraw_motion"),
    path("motions/<id:number>/old-vote/", old_votes.old_vote, name="old_vote"),
    path("motions/<id:number>/again/", drafting.bring_again, name="bring_motion_again"),
]
