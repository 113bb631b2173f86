from django.contrib.auth.views import LogoutView
from django.urls import path

from huwic_base.accounts import api, pages, secret_page

page_urls = [
    path("sign-in/", pages.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", pages.account, name="account"),
    path("account/tokens/", pages.token_create, name="token-create"),
    path("account/tokens/<int:pk>/revoke/", pages.token_revoke, name="token-revoke"),
    path("secret/", secret_page.show_secret, name="secret"),
    path("people/", pages.user_list, name="user-list"),
    path("people/audit/", pages.audit_trail, name="audit-trail"),
    path("people/invite/", pages.user_invite, name="user-invite"),
    path("people/invite/<int:pk>/revoke/", pages.invitation_revoke, name="invitation-revoke"),
    path("join/<secret>/", pages.invitation, name="invitation"),
    path("people/<int:pk>/", pages.user_detail, name="user-detail"),
    path("people/<int:pk>/password/", pages.user_password, name="user-password"),
    path(
        "people/<int:pk>/tokens/<int:token_id>/revoke/",
        pages.user_token_revoke,
        name="user-token-revoke",
    ),
]

api_urls = [
    path("users/", api.UserList.as_view(), name="api-user-list"),
    path("users/<name>/tokens/", api.TokenList.as_view(), name="api-user-tokens"),
    path("users/<name>/tokens/<int:pk>/", api.TokenDetail.as_view(), name="api-user-token"),
]
