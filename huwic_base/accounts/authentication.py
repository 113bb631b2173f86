from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from huwic_base.accounts.models import Token, User


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=Token.digest_of(key), is_active=True), None
        except User.DoesNotExist:
            raise AuthenticationFailed(_("This token is unknown or has been revoked.")) from None
