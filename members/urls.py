from django.urls import path

from members.views import person

urlpatterns = [
    path("members/attendance/", person.grid, name="grid"),
    path("members/new/", person.edit, name="add_person"),
    path("members/<id:number>/edit/", person.edit, name="edit_person"),
    path("members/<id:number>/delete/", person.delete, name="delete_person"),
    path("members/<id:number>/partner/", person.partner, name="partner"),
    path("members/<id:number>/excuse/", person.excuse, name="excuse"),
    path("members/<id:number>/event/", person.event, name="membership_event"),
    path("members/excuses/<id:number>/withdraw/", person.withdraw_excuse, name="withdraw_excuse"),
    path("members/events/<id:number>/withdraw/", person.withdraw_event, name="withdraw_event"),
    path("members/couples/<id:number>/remove/", person.remove_couple, name="remove_couple"),
]
