from django.urls import path

from members.views import attendance, excuses, merging, person, profile, roll_call, roster, striking

app_name = "members"
urlpatterns = [
    path("members/roll-call/", roll_call.roll_call_page, name="roll_call"),
    path("members/attendance/gap/", attendance.gap, name="gap"),
    path("members/", roster.roster, name="roster"),
    path("members/attendance/", attendance.grid, name="grid"),
    path("members/new/", person.edit, name="add_person"),
    path("members/<id:number>/", profile.person_page, name="person"),
    path("members/<id:number>/edit/", person.edit, name="edit_person"),
    path("members/<id:number>/delete/", person.delete, name="delete_person"),
    path("members/<id:number>/partner/", person.partner, name="partner"),
    path("members/<id:number>/event/", person.event, name="membership_event"),
    path("members/<id:number>/excuse/", excuses.excuse, name="excuse"),
    path("members/<id:number>/merge/", merging.merge, name="merge"),
    path("members/<id:number>/unmerge/", merging.unmerge, name="unmerge"),
    path("members/excuses/<id:number>/withdraw/", striking.withdraw_excuse, name="withdraw_excuse"),
    path("members/events/<id:number>/withdraw/", striking.withdraw_event, name="withdraw_event"),
    path("members/couples/<id:number>/remove/", striking.remove_couple, name="remove_couple"),
    path("nights/<night:key>/attendance/<id:person>/", attendance.cell, name="attendance_cell"),
]
