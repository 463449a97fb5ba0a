from django.urls import path

from constitution.views import articles, ballot, drafting, founding_text, motions

app_name = "constitution"
urlpatterns = [
    path("constitution/", articles.edition, name="constitution"),
    path("constitution/articles/<slug:slug>/", articles.article, name="article"),
    path("constitution/articles/<slug:slug>/fix/", articles.fix_article, name="fix_article"),
    path("constitution/amendments/", articles.amendments, name="amendments"),
    path("constitution/rulings/", articles.rulings, name="rulings"),
    path("constitution/constitution.pdf", articles.constitution_pdf, name="constitution_pdf"),
    path("constitution/table-card.pdf", articles.table_card_pdf, name="table_card_pdf"),
    path("constitution/founding-text/", founding_text.founding_text, name="founding_text"),
    path(
        "constitution/founding-text/edit/",
        founding_text.edit_founding_text,
        name="edit_founding_text",
    ),
    path(
        "constitution/founding-text.pdf", founding_text.founding_text_pdf, name="founding_text_pdf"
    ),
    path("motions/", motions.motions, name="motions"),
    path("motions/new/", drafting.new_motion, name="new_motion"),
    path("motions/new/<slug:kind>/", drafting.new_motion, name="new_motion_of_kind"),
    path("motions/new/<slug:kind>/<slug:slug>/", drafting.new_motion, name="new_motion_on_article"),
    path("motions/reading/", motions.reading, name="reading"),
    path("motions/<id:number>/", ballot.motion_page, name="motion"),
    path("motions/<id:number>/edit/", drafting.edit_motion, name="edit_motion"),
    path("motions/<id:number>/withdraw/", motions.withdraw, name="withdraw_motion"),
    path("motions/<id:number>/old-vote/", motions.old_vote, name="old_vote"),
    path("motions/<id:number>/void/", motions.void, name="void_vote"),
]
