"""Checks that a call carries a token that the cluster gave the operator for this worker."""

import os
import time
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Self

import jwt

from latchwork.api.errors import LatchworkError
from latchwork.api.identity import Account, audience
from latchwork.kube import credentials
from latchwork.kube.client import Client
from latchwork.sdk.keys import KeysUnavailable, SigningKeys
from latchwork.sdk.reply import Reply

_NAMESPACE_FILE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_ALGORITHMS = ["RS256", "ES256", "ES384", "ES512"]
_CLOCK_SKEW_SECONDS = 60
_REMEMBER_SECONDS = 60
_MAX_REMEMBERED = 256

_NO_KEYS = Reply.error(
    HTTPStatus.SERVICE_UNAVAILABLE, "it cannot fetch the API server's keys to check the call: see its log", 1
)


class Verifier:
    def __init__(self, keys: SigningKeys, recipient: str, operator: Account) -> None:
        self._keys, self._recipient, self._operator = keys, recipient, operator
        self._good_until: dict[str, float] = {}

    @classmethod
    def for_worker(cls, name: str, operator: Account) -> Self:
        in_pod = "KUBERNETES_SERVICE_HOST" in os.environ
        if in_pod and not _NAMESPACE_FILE.exists():
            raise LatchworkError("a worker checks calls with its service account: set automountServiceAccountToken")
        namespace = _NAMESPACE_FILE.read_text().strip() if in_pod else os.environ.get("LATCHWORK_NAMESPACE")
        if not namespace:
            raise LatchworkError(
                "outside a pod, set LATCHWORK_NAMESPACE to the namespace whose runs this worker serves"
            )
        # A kubeconfig in the pod is for the handlers, and may name a cluster that must not vouch for callers.
        client = Client(partial(credentials.load, pod_first=True))
        return cls(SigningKeys(client), audience(namespace, name), operator)

    async def close(self) -> None:
        await self._keys.close()

    async def refusal(self, authorization: str) -> Reply | None:
        if time.time() < self._good_until.get(authorization, 0):
            return None
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer":
            return _refused("it has no token: run the operator with --service-account")
        try:
            expiry = await self._verify(token)
        except KeysUnavailable:
            return _NO_KEYS
        except jwt.InvalidAudienceError:
            return _refused("its token is for another recipient: LATCHWORK_WORKER must be the name of the Service")
        except jwt.exceptions.InvalidSubjectError:
            return _refused("its token is not from the account that LATCHWORK_OPERATOR names")
        except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
            return _refused("its token has expired, or the worker's clock is wrong")
        except (jwt.PyJWTError, ValueError, RecursionError):
            return _refused("its token is not one that this cluster has signed")
        if len(self._good_until) >= _MAX_REMEMBERED:
            self._good_until.clear()
        self._good_until[authorization] = min(expiry, time.time() + _REMEMBER_SECONDS)
        return None

    async def _verify(self, token: str) -> float:
        """Returns when the token expires."""
        key = await self._keys.find(jwt.get_unverified_header(token).get("kid"))
        if key is None:
            raise jwt.InvalidSignatureError
        claims = jwt.decode(
            token,
            key,
            algorithms=_ALGORITHMS,
            audience=self._recipient,
            subject=self._operator.subject,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "aud", "sub"]},
        )
        return float(claims["exp"])


def _refused(why: str) -> Reply:
    return Reply.error(HTTPStatus.UNAUTHORIZED, f"the worker refused the call, as {why}")
