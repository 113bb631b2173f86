from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from huwic_base.accounts import services
from huwic_base.accounts.models import Role, Token, User
from huwic_base.web.api import validated


class UserSerializer(serializers.Serializer[User]):
    name = serializers.CharField(source="username")
    role = serializers.ChoiceField(Role.choices)
    is_active = serializers.BooleanField(read_only=True)


class NewUserOutput(UserSerializer):
    password = serializers.CharField()


class UserList(generics.ListAPIView[User]):
    """List the people."""

    queryset = User.objects.all()
    serializer_class = UserSerializer

    @extend_schema(request=UserSerializer, responses={201: NewUserOutput})
    def post(self, request: Request) -> Response:
        """Add a person."""
        wanted = validated(UserSerializer, request)
        user, password = services.add_user(name=wanted["username"], role=wanted["role"])
        return Response(
            {**UserSerializer(user).data, "password": password}, status.HTTP_201_CREATED
        )


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "hint", "created_at"]


class TokenList(generics.ListAPIView[Token]):
    """List a person's API tokens. A hint is the first characters of one."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return User.objects.named(self.kwargs["name"]).tokens.all()


class TokenDetail(APIView):
    def delete(self, request: Request, name: str, pk: int) -> Response:
        """Revoke a person's API token."""
        services.revoke_token(User.objects.named(name), pk)
        return Response(status=status.HTTP_204_NO_CONTENT)
