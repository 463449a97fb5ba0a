from django.urls import path

from ledger.views import balances, paying, statement, transfers

app_name = "ledger"
urlpatterns = [
    path("ledger/", balances.balances, name="balances"),
    path("ledger/settle/", paying.settle_club, name="settle_club"),
    path("ledger/pay/", paying.record_payment, name="record_payment"),
    path("ledger/payments/", paying.payment_list, name="payments"),
    path("ledger/payments/<id:number>/undo/", paying.undo_payment, name="undo_payment"),
    path("ledger/people/<id:number>/", statement.statement, name="statement"),
    path("ledger/transfers/", transfers.transfers, name="transfers"),
    path("nights/<night:key>/settle/", paying.settle_night, name="settle_night"),
]
