"""Ask the hub's hand-in service, as the user whose server this is."""

import json
import os
from typing import Any
from urllib.parse import quote

from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from grader.errors import RequestError


class HubClient:
    def __init__(self, url: str) -> None:
        self._url, self._token = url.rstrip("/"), os.environ.get("JUPYTERHUB_API_TOKEN")
        if not (url and self._token):
            raise RequestError("This server has no hub to hand in to. Use `grader submit`.")

    async def assignments(self) -> dict[str, Any]:
        return await self._ask("")

    async def exercises_of(self, name: str) -> list[str]:
        """Ask the hub for an open assignment's exercises. The list is empty if it takes any."""
        for each in (await self.assignments())["assignments"]:
            if each["name"] == name and each["is_open"]:
                return each["exercises"]
        raise RequestError(f"The hub is not taking hand-ins for {name!r}.")

    async def hand_in(self, name: str, archive: bytes) -> dict[str, Any]:
        return await self._ask(name, method="POST", body=archive)

    async def report(self, progress: dict[str, Any]) -> None:
        await self._ask("", method="PUT", body=json.dumps(progress))

    async def feedback(self, name: str) -> dict[str, Any]:
        return await self._ask(name)

    async def _ask(self, name: str, **options: Any) -> dict[str, Any]:
        headers = {"Authorization": f"token {self._token}", "Content-Type": "application/zip"}
        try:
            response = await AsyncHTTPClient().fetch(
                f"{self._url}/{quote(name, safe='')}",
                headers=headers,
                raise_error=False,
                follow_redirects=False,
                **options,
            )
            if 300 <= response.code < 400:  # Following it would send the token somewhere else.
                raise RequestError(
                    "The hub's hand-in address redirects. Your answers are saved. Tell your "
                    "instructor that `Grader.hand_in_url` must be the service's own address."
                )
            reply = json.loads(response.body)
        except (OSError, HTTPClientError, ValueError):
            raise RequestError(
                "The hub's hand-in service did not answer. Your answers are saved: try again, or "
                "tell your instructor."
            ) from None
        if response.code != 200:
            raise RequestError(reply.get("message", response.reason))
        return reply
