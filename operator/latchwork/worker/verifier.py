"""Checks that a call carries a token that the cluster gave the operator for this worker.

A token is checked with the API server's published keys, which needs no rights. Some clusters, such as EKS, do not
publish the key that signs, and there the API server checks the token in a TokenReview.
"""

import asyncio
import math
import os
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Self

import jwt
import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.identity import Account, audience
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client
from latchwork.worker.keys import KeysUnavailable, SigningKeys
from latchwork.worker.reply import Reply, log

_NAMESPACE_FILE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_AUDIENCE_PREFIX = audience("", "").removesuffix("/")
_ALGORITHMS = ["RS256", "ES256", "ES384", "ES512"]
_CLOCK_SKEW_SECONDS = 60
_REMEMBER_SECONDS = 60
_MAX_REMEMBERED = 256
_REVIEWS = "/apis/authentication.k8s.io/v1/tokenreviews"
_REVIEW_SECONDS = 10
_SELF_TEST_SECONDS, _FAILED_SELF_TEST_SECONDS = 60, 1
# How long a health probe waits for the self-test. It is below the kubelet's default timeout for a probe.
_PROBE_SECONDS = 0.8

_CANNOT_VERIFY = Reply.error(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "it cannot check tokens, with the API server's keys or with a TokenReview: see its log",
    retry_after=1,
)


class _CannotVerify(Exception):
    """Neither way of checking a token is available."""


class Verifier:
    """Decides which calls a worker serves. Create it on the worker's event loop.

    With no `recipient`, the operator's token for any worker is accepted.
    """

    def __init__(self, client: Client, recipient: str | None, operator: Account) -> None:
        self._client, self._recipient, self._operator = client, recipient, operator
        self._keys = SigningKeys(client)
        self._good_until: dict[str, float] = {}
        self._review_lock = asyncio.Lock()
        self._review_error: str | None = None
        # What the last self-test found.
        self._keys_work = self._reviews_work = False
        self._tested_at = -math.inf
        self._self_test = asyncio.create_task(self._test_self())

    @classmethod
    def for_worker(cls, name: str, operator: Account) -> Self:
        in_pod = "KUBERNETES_SERVICE_HOST" in os.environ
        if name == "*" and not in_pod:
            return cls(Client(credentials.load), None, operator)
        if in_pod and not _NAMESPACE_FILE.exists():
            raise LatchworkError("a worker checks calls with its service account: set automountServiceAccountToken")
        namespace = _NAMESPACE_FILE.read_text().strip() if in_pod else os.environ.get("LATCHWORK_NAMESPACE")
        if not namespace:
            raise LatchworkError(
                "outside a pod, set LATCHWORK_NAMESPACE to the namespace whose runs this worker serves"
            )
        # A kubeconfig in the pod is for the handlers, and may name a cluster that must not vouch for callers.
        client = Client(partial(credentials.load, pod_first=True))
        return cls(client, audience(namespace, name), operator)

    async def close(self) -> None:
        self._self_test.cancel()
        await self._keys.close()

    async def outage(self) -> Reply | None:
        """The reply to a health probe, if the worker could not check a call's token now."""
        interval = _SELF_TEST_SECONDS if self._can_verify else _FAILED_SELF_TEST_SECONDS
        if self._self_test.done() and time.monotonic() - self._tested_at >= interval:
            self._self_test = asyncio.create_task(self._test_self())
        await asyncio.wait([self._self_test], timeout=_PROBE_SECONDS)
        return None if self._can_verify else _CANNOT_VERIFY

    @property
    def _can_verify(self) -> bool:
        return self._keys_work or self._reviews_work

    async def refusal(self, authorization: str) -> Reply | None:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer":
            return _refused("it has no token: run the operator with --service-account")
        try:
            await self._verify(token)
        except _CannotVerify:
            return _CANNOT_VERIFY
        except jwt.InvalidAudienceError:
            return _refused("its token is for another recipient: LATCHWORK_WORKER must be the name of the Service")
        except jwt.exceptions.InvalidSubjectError:
            return _refused("its token is not from the account that LATCHWORK_OPERATOR names")
        except (jwt.ExpiredSignatureError, jwt.ImmatureSignatureError):
            return _refused("its token has expired, or the worker's clock is wrong")
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError):
            return _refused("its token is not one that this cluster has signed")
        return None

    async def _verify(self, token: str) -> None:
        """Raise unless the token is good."""
        if self._is_remembered(token):
            return
        key, has_keys = None, False
        if not self._reviews_work:
            with suppress(KeysUnavailable):
                key, has_keys = await self._keys.find(jwt.get_unverified_header(token).get("kid")), True
        expiry = self._check_claims(token, key)
        if key:
            self._remember(token, expiry)
            return
        try:
            await self._verify_by_review(token, expiry)
        except _CannotVerify:
            # If the cluster publishes its real signing keys, a token signed with any other key is forged.
            if has_keys and await self._publishes_own_key():
                raise jwt.InvalidSignatureError from None
            raise

    def _audience_for(self, token: str) -> str:
        """The audience that a token must have."""
        if self._recipient:
            return self._recipient
        for claimed in jwt.decode(token, options={"verify_signature": False}).get("aud", ()):
            if str(claimed).startswith(_AUDIENCE_PREFIX):
                return str(claimed)
        raise jwt.InvalidAudienceError

    def _check_claims(self, token: str, key: jwt.PyJWK | None) -> float:
        """Check the claims, and the signature if a key is given. Returns when the token expires."""
        claims = jwt.decode(
            token,
            key or "",
            algorithms=_ALGORITHMS,
            audience=self._audience_for(token),
            subject=self._operator.subject,
            leeway=_CLOCK_SKEW_SECONDS,
            options={
                "require": ["exp", "aud", "sub"],
                "verify_signature": key is not None,
                "verify_exp": True,
                "verify_nbf": True,
                "verify_aud": True,
                "verify_sub": True,
            },
        )
        return float(claims["exp"])

    async def _verify_by_review(self, token: str, expiry: float) -> None:
        # Review one token at a time, so that calls with one token share a review and cannot flood the API server.
        try:
            async with asyncio.timeout(_REVIEW_SECONDS), self._review_lock:
                if self._is_remembered(token):
                    return
                recipient = self._audience_for(token)
                found = await self._review({"token": token, "audiences": [recipient]})
                is_operator = found.get("user", {}).get("username") == self._operator.subject
                if not (found.get("authenticated") and is_operator and recipient in found.get("audiences", ())):
                    raise jwt.InvalidSignatureError
                self._remember(token, expiry)
        except TimeoutError:
            raise _CannotVerify from None

    async def _review(self, spec: Json) -> Json:
        """The status of a TokenReview."""
        review = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenReview", "spec": spec}
        try:
            status: Json = (await self._client.request("POST", _REVIEWS, orjson.dumps(review)))["status"]
        except ApiError as error:
            if error.message != self._review_error:
                advice = "; bind its service account to the ClusterRole system:auth-delegator" * (error.status == 403)
                log.error("a token's key is not published, and the worker cannot review it: %s%s", error, advice)
            self._review_error, self._reviews_work = error.message, False
            raise _CannotVerify from None
        self._review_error = None
        return status

    async def _test_self(self) -> None:
        """Find out whether keys or TokenReviews work in this cluster, using the worker's own token as the sample."""
        try:
            self._keys_work = await self._publishes_own_key()
            if self._keys_work:
                self._reviews_work = False
                return
            with suppress(_CannotVerify):
                await self._review({"token": self._own_token() or "none"})
                if not self._reviews_work:
                    log.info("checking tokens with TokenReviews, as the API server does not publish their key")
                self._reviews_work = True
        finally:
            self._tested_at = time.monotonic()

    async def _publishes_own_key(self) -> bool:
        """Whether the API server publishes the key that signed the worker's own token.

        If the worker has no such token, any published keys count.
        """
        key_id = None
        with suppress(jwt.PyJWTError):
            key_id = jwt.get_unverified_header(self._own_token()).get("kid")
        try:
            return await self._keys.find(key_id) is not None or key_id is None
        except KeysUnavailable:
            return False

    def _own_token(self) -> str:
        scheme, _, token = (self._client.credentials.authorization or "").partition(" ")
        return token if scheme == "Bearer" else ""

    def _is_remembered(self, token: str) -> bool:
        return time.time() < self._good_until.get(token, 0)

    def _remember(self, token: str, expiry: float) -> None:
        if len(self._good_until) >= _MAX_REMEMBERED:
            self._good_until.clear()
        self._good_until[token] = min(expiry, time.time() + _REMEMBER_SECONDS)


def _refused(why: str) -> Reply:
    return Reply.error(HTTPStatus.UNAUTHORIZED, f"the worker refused the call, as {why}")
