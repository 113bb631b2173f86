"""Sending a request to a server that speaks OpenAI's API."""

import asyncio
import re
from dataclasses import dataclass, field
from functools import cache
from ssl import SSLContext
from typing import Any
from urllib.parse import urlsplit

from huwic_base.errors import Refused
from huwic_base.i18n import gettext as _
from huwic_base.progress import SILENT, Progress
from induction.core.suggestions.replies import BadReply, FaultKind

MAX_REPLY_BYTES = 2_000_000
_SECONDS_BETWEEN_REPORTS = 0.2
_MIN_SECRET_LENGTH = 16
"""A shorter key, such as "test", can also be a word of a good reply."""
_NO_KEY = "none"
"""Without some key, the client would send the one in OPENAI_API_KEY to this server."""


@dataclass(frozen=True)
class ModelServer:
    """`url` ends where the API begins, usually in /v1."""

    url: str
    key: str = field(default="", repr=False)
    timeout: float = 300
    """Seconds for one word, with the client's two retries."""

    @property
    def host(self) -> str:
        """All of the address that people are shown, since the rest can hold a password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def complete(self, request: dict[str, Any], progress: Progress = SILENT) -> bytes:
        """The chat completion, as JSON.

        Raises `BadReply` where another word may fare better, and `Refused` where none would.
        """
        import httpx2
        import openai

        try:
            completion = asyncio.run(self._watched(request, progress))
        except (TimeoutError, openai.APITimeoutError):
            raise BadReply(FaultKind.TIMEOUT) from None
        except openai.AuthenticationError:
            message = _("{host} did not accept the key. Check HUWIC_MODEL_KEY.")
            raise Refused(message.format(host=self.host)) from None
        except openai.NotFoundError:
            message = _("{host} has no model “{model}”, or HUWIC_MODEL_URL lacks its /v1.")
            raise Refused(message.format(host=self.host, model=request["model"])) from None
        except openai.APIStatusError as error:
            said = self._without_key(error.response.content).decode(errors="replace")
            raise BadReply.of_status(error.status_code, said) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            if isinstance(error.__cause__, httpx2.ConnectError):
                message = _("{host} cannot be reached. Is the model's server running?")
                raise Refused(message.format(host=self.host)) from None
            raise BadReply(FaultKind.CUT) from None
        return self._without_key(completion) if len(self.key) >= _MIN_SECRET_LENGTH else completion

    async def _watched(self, request: dict[str, Any], progress: Progress) -> bytes:
        """The client's own timeout is for each read, and it cannot be cancelled."""
        reply = asyncio.create_task(asyncio.wait_for(self._send(request), self.timeout))
        while not reply.done():
            progress.advance(0)
            await asyncio.wait([reply], timeout=_SECONDS_BETWEEN_REPORTS)
        return reply.result()

    async def _send(self, request: dict[str, Any]) -> bytes:
        import openai

        client = openai.AsyncOpenAI(
            base_url=self.url,
            api_key=self.key or _NO_KEY,
            timeout=None,
            # Corpus text goes to the host that was set, and to no other.
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False, verify=_tls()),
        )
        body = bytearray()
        async with client, client.chat.completions.with_streaming_response.create(**request) as got:
            async for part in got.iter_bytes():
                body += part
                if len(body) > MAX_REPLY_BYTES:
                    raise BadReply(FaultKind.CUT)
        return bytes(body)

    def _without_key(self, reply: bytes) -> bytes:
        """A server may repeat the key, with any of JSON's backslashes in it."""
        pattern = r"\\*".join(map(re.escape, self.key)).encode()
        return re.sub(pattern, "…".encode(), reply) if self.key else reply


@cache
def _tls() -> SSLContext:
    """What each client would make by default. Reading the certificates is most of its cost."""
    import httpx2

    return httpx2.create_ssl_context()
