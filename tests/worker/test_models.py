"""Pydantic models that would silently lose data: secrets, and fields whose names start with an underscore."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import pytest
from pydantic import BaseModel, Field, PrivateAttr, Secret, SecretBytes, SecretStr

import latchwork
from latchwork.api.errors import LatchworkError
from latchwork.builder.arguments import json_object

T = TypeVar("T")


class Login(BaseModel):
    password: SecretStr


@dataclass
class Pin:
    digits: Secret[int]


class Holder(BaseModel):
    logins: list[Login] = []
    pin: Pin | None = None
    anything: Any = None
    by_key: dict[SecretStr, int] = {}
    left_out: SecretStr = Field(default=SecretStr("hunter2"), exclude=True)


def call(function, **request):
    worker = latchwork.Worker()
    worker.handler(function, name="h")
    return asyncio.run(worker.call("h", request))


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (Login(password="hunter2"), "password"),
        ({"key": [SecretBytes(b"hunter2")]}, "key[0]"),
        ({"held": Holder(logins=[{"password": "hunter2"}])}, "held.logins[0].password"),
        (Holder(pin={"digits": 1234}), "pin.digits"),
        (Holder(anything={"key": SecretStr("hunter2")}), "anything.key"),
        (Holder(by_key={"hunter2": 1}), "by_key.**********"),
    ],
)
def test_a_secret_is_refused_by_its_fields_name(value, field):
    assert call(lambda: value).body.decode().startswith(f"invalid output: output.{field} is a pydantic secret")
    with pytest.raises(LatchworkError) as refusal:
        json_object(value, "input")
    assert str(refusal.value).startswith(f"input.{field} is a pydantic secret")
    assert "hunter2" not in str(refusal.value)


def test_a_secret_that_is_excluded_is_no_obstacle():
    assert json_object(Holder(), "input") == {"logins": [], "pin": None, "anything": None, "by_key": {}}


class Chat(BaseModel):
    _messages: list[str] = []


class LongChat(Chat):
    topic: str


class Room(BaseModel):
    chats: dict[str, Chat | None]


def takes(state: Chat): ...
def inherits(state: LongChat): ...
def nests(item: list[Room]): ...
def returns() -> Chat: ...


@pytest.mark.parametrize("function", [takes, inherits, nests, returns])
def test_a_field_with_an_underscore_is_refused_with_the_alias_to_write(function):
    with pytest.raises(LatchworkError, match=r'Chat\._messages.*`messages: \.\.\. = Field\(alias="_messages"\)`'):
        latchwork.Worker().handler(function)


class Aliased(BaseModel, Generic[T]):
    messages: list[T] = Field(alias="_messages")
    _cache: dict | None = PrivateAttr(default=None)


def test_the_alias_works_beside_a_declared_private_attribute():
    def reply(state: Aliased[str]) -> "OnlyForTypeCheckers":  # noqa: F821
        state.messages.append("hello")
        return state

    assert json.loads(call(reply, state={"_messages": ["hi"]}).body) == {"_messages": ["hi", "hello"]}
