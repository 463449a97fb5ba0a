from django.urls import path

from members import views

urlpatterns = [
    path("members/attendance/", views.grid, name="grid"),
    path("members/new/", views.edit, name="add_person"),
    path("members/<id:number>/edit/", views.edit, name="edit_person"),
    path("members/<id:number>/delete/", views.delete, name="delete_person"),
    path("members/<id:number>/partner/", views.partner, name="partner"),
    path("members/<id:number>/excuse/", views.excuse, name="excuse"),
    path("members/<id:number>/event/", views.event, name="membership_event"),
    path("members/excuses/<id:number>/withdraw/", views.withdraw_excuse, name="withdraw_excuse"),
    path("members/events/<id:number>/withdraw/", views.withdraw_event, name="withdraw_event"),
    path("members/couples/<id:number>/remove/", views.remove_couple, name="remove_couple"),
]
