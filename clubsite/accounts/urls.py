from django.urls import path

from clubsite.accounts import sign_in, views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
    path("welcome/<slug:token>/", sign_in.welcome, name="welcome"),
    path("sample/<slug:token>/", sign_in.sample, name="sample"),
    path("club/password/", sign_in.password, name="password"),
    path("club/accounts/", views.account_list, name="accounts"),
    path("club/accounts/<id:number>/", views.change_account, name="change_account"),
    path("club/accounts/<id:number>/link/", views.account_link, name="account_link"),
]
