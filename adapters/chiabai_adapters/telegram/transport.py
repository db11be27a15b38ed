"""python-telegram-bot's requests, carried by aiohttp.

Unlike the default transport it tells a request that never left from one that may have arrived,
never shows the address (which holds the token), and stays cheap with many requests open.
"""

import json
import time
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData

CONNECT_SECONDS = 5.0
READ_SECONDS = 15.0
_CONNECTIONS = 128
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Throttled(TelegramError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"Telegram asks for a pause of {seconds:g} s")
        self.seconds = seconds


class Transport(BaseRequest):
    """Raises `TimedOut` if the request may have been acted on, and `NetworkError` if not."""

    def __init__(self, api_url: str, token: str) -> None:
        self._token = token
        self._proxy = _proxy_for(api_url)
        self._session: aiohttp.ClientSession | None = None
        self._last_date = ("", 0.0)

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=_CONNECTIONS))

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    def telegram_time(self) -> float:
        """Now by Telegram's clock, which dates the messages. The host's may be minutes out."""
        date, heard_at = self._last_date
        try:
            return parsedate_to_datetime(date).timestamp() + time.monotonic() - heard_at
        except ValueError:
            return time.time()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        assert self._session is not None
        patience = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(
            total=2 * patience, connect=CONNECT_SECONDS, sock_read=patience
        )
        body = _body(request_data) if request_data else b""
        try:
            async with self._session.request(
                method,
                url,
                data=body,
                headers=_FORM if isinstance(body, bytes) else None,
                timeout=timeout,
                proxy=self._proxy,
                allow_redirects=False,
            ) as response:
                payload = await response.read()
        except (
            aiohttp.ClientConnectorError,
            aiohttp.ConnectionTimeoutError,
            aiohttp.ClientHttpProxyError,
            aiohttp.InvalidURL,
        ) as error:
            raise NetworkError(f"cannot connect: {type(error).__name__}") from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise TimedOut(f"no answer: {type(error).__name__}") from None
        self._last_date = response.headers.get("Date", ""), time.monotonic()
        if response.status == HTTPStatus.OK and payload.lstrip().startswith(b"{"):
            return response.status, payload
        return response.status, self._failure(response.status, payload)

    def _failure(self, status: int, payload: bytes) -> bytes:
        """The Bot API's own refusal, for the library to read. Anything else is raised here."""
        if status == HTTPStatus.GATEWAY_TIMEOUT:
            raise TimedOut(f"no answer: HTTP {status}")
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise NetworkError(f"server error: HTTP {status}")
        try:
            pause = json.loads(payload).get("parameters", {}).get("retry_after", 1)
        except (ValueError, AttributeError):
            raise NetworkError(f"HTTP {status} from something that is not the Bot API") from None
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise Throttled(float(pause))
        for form in (self._token, quote(self._token)):
            payload = payload.replace(form.encode(), b"[hidden]")
        return payload


def _body(data: RequestData) -> bytes | aiohttp.FormData:
    if not data.contains_files:
        return data.url_encoded_parameters().encode()
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


def _proxy_for(url: str) -> str | None:
    address = urlsplit(url)
    return None if proxy_bypass(address.hostname or "") else getproxies().get(address.scheme)
