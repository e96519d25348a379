"""Reads and writes CEL's syntax tree, which the library shows only as a `cel.expr.ParsedExpr` packed in an `Any`.

`syntax.binpb` is the published schema, `cel/expr/syntax.proto` of github.com/google/cel-spec (Apache-2.0), as a
descriptor set with its imports and `any.proto`. The package `xds-protos` has it too, but would install gRPC, and its
own copy of OpenTelemetry's modules, beside every worker.
"""

import functools
from collections.abc import Iterator
from importlib import import_module, resources
from typing import Any, TypeAlias

# The message classes are made at run time, so they have no static types.
Expr: TypeAlias = Any
ParsedExpr: TypeAlias = Any


@functools.cache
def _classes() -> Any:
    """The message classes by name. They are loaded late, since most commands read no expression."""
    schema = resources.files(__package__).joinpath("syntax.binpb").read_bytes()
    files = import_module("google.protobuf.descriptor_pb2").FileDescriptorSet.FromString(schema).file
    return import_module("google.protobuf.message_factory").GetMessages(files)


def decode(serialized: bytes) -> ParsedExpr:
    """Raises RuntimeError for a tree that is nested too deeply, as the CEL library does."""
    packed = _classes()["google.protobuf.Any"].FromString(serialized)
    try:
        return _classes()["cel.expr.ParsedExpr"].FromString(packed.value)
    except import_module("google.protobuf.message").DecodeError as error:
        raise RuntimeError(str(error)) from error


def encode(parsed: ParsedExpr) -> bytes:
    packed = _classes()["google.protobuf.Any"]()
    packed.Pack(parsed)
    return bytes(packed.SerializeToString())


def children(node: Expr) -> list[Expr]:
    match node.WhichOneof("expr_kind"):
        case "select_expr":
            return [node.select_expr.operand]
        case "call_expr":
            call = node.call_expr
            return [call.target, *call.args] if call.HasField("target") else list(call.args)
        case "list_expr":
            return list(node.list_expr.elements)
        case "struct_expr":
            entries = node.struct_expr.entries
            return [*(each.map_key for each in entries if each.HasField("map_key")), *(each.value for each in entries)]
        case "comprehension_expr":
            loop = node.comprehension_expr
            return [loop.iter_range, loop.accu_init, loop.loop_condition, loop.loop_step, loop.result]
    return []


def walk(node: Expr) -> Iterator[Expr]:
    """Yields every node, innermost first. The caller may replace the node that was last yielded."""
    for child in children(node):
        yield from walk(child)
    yield node


def is_loop(node: Expr) -> bool:
    """Whether a macro such as `map` or `all` made the node. `cel.bind` makes a comprehension too, over no items."""
    return bool(node.comprehension_expr.accu_var == "@result")


def is_string(node: Expr) -> bool:
    return bool(node.const_expr.HasField("string_value"))
