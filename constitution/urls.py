from django.urls import path

from constitution.views import motions, reading

urlpatterns = [
    path("constitution/", reading.edition, name="constitution"),
    path("constitution/articles/<slug:slug>/", reading.article, name="article"),
    path("constitution/articles/<slug:slug>/fix/", reading.fix_article, name="fix_article"),
    path("constitution/amendments/", reading.amendments, name="amendments"),
    path("constitution/rulings/", reading.rulings, name="rulings"),
    path("constitution/founding-text/", reading.founding_text, name="founding_text"),
    path("constitution/founding-text/edit/", reading.edit_founding_text, name="edit_founding_text"),
    path("constitution/founding-text.pdf", reading.founding_text_pdf, name="founding_text_pdf"),
    path("constitution/constitution.pdf", reading.constitution_pdf, name="constitution_pdf"),
    path("constitution/table-card.pdf", reading.table_card_pdf, name="table_card_pdf"),
    path("motions/", motions.motions, name="motions"),
    path("motions/new/", motions.new_motion, name="new_motion"),
    path("motions/new/<slug:kind>/", motions.new_motion, name="new_motion_of_kind"),
    path("motions/new/<slug:kind>/<slug:slug>/", motions.new_motion, name="new_motion_on_article"),
    path("motions/reading/", motions.reading, name="reading"),
    path("motions/<id:number>/edit/", motions.edit_motion, name="edit_motion"),
    path("motions/<id:number>/withdraw/", motions.withdraw, name="withdraw_motion"),
    path("motions/<id:number>/old-vote/", motions.old_vote, name="old_vote"),
    path("motions/<id:number>/void/", motions.void, name="void_vote"),
]
