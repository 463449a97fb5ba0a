from django.urls import path

from ledger import views

urlpatterns = [
    path("ledger/", views.balances, name="balances"),
    path("ledger/settle/", views.settle_club, name="settle_club"),
    path("ledger/pay/", views.record_payment, name="record_payment"),
    path("ledger/payments/<id:number>/undo/", views.undo_payment, name="undo_payment"),
    path("ledger/people/<id:number>/", views.statement, name="statement"),
    path("ledger/transfers/", views.transfers, name="transfers"),
    path("nights/<key>/settle/", views.settle_night, name="settle_night"),
]
