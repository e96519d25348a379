"""Rewrites a parsed expression for a stable order of map keys, less memory in loops, and mixed ints and doubles."""

import copy
import re
from collections.abc import Callable

from latchwork.expressions.syntax import Expr, decode, encode, is_loop, is_string, walk

Parse = Callable[[str], bytes]

SORTED_KEYS = "__sorted_keys"

# Loop over a map's keys in sorted order, because the library's order differs from one process to the next.
_ITEMS = f"type(__r) == type({{}}) ? {SORTED_KEYS}(__r) : __r"
_IN_ORDER = f"cel.bind(__r, __0, {_ITEMS})"
# Run `map` and `filter` in batches. The library copies the result list for each item added: 1.6 GB for 10,000 items.
_IN_BATCHES = f"cel.bind(__r, __0, cel.bind(__l, {_ITEMS}, lists.range(size(__l) / 128 + 1).map(__b, __1).flatten(1)))"
_BATCH = "__l.slice(__b * 128, math.least(size(__l), __b * 128 + 128))"
# Kubernetes stores 1.0 as 1, so an int must do wherever a double does.
_MIXED = (
    "cel.bind(__p, [__0, __1], [type(__p[0]), type(__p[1])] in [[type(0), type(0.0)], [type(0.0), type(0)]]"
    " ? double(__p[0]) {0} double(__p[1]) : __p[0] {0} __p[1])"
)
_WHOLE = "cel.bind(__n, __0, type(__n) == type(0) ? __n : math.{0}(__n))"
_NUMERIC = {f"_{sign}_": (2, _MIXED.format(sign)) for sign in "+-*/"} | {
    name: (1, _WHOLE.format(name)) for name in ("ceil", "floor", "round", "trunc")
}
# The templates' variables get names that no source can spell, so that they cannot shadow an author's variables.
_OWN_VARIABLE = re.compile(rb"__(?=[blnpr])")


def rewrite(source: str, parse: Parse, mixed_numbers: bool) -> bytes:
    def fill(template: str, *parts: Expr) -> Expr:
        """The template's tree, with the parts in place of `__0` and `__1`."""
        holes = {f"__{index}": part for index, part in enumerate(parts)}
        filled = decode(_OWN_VARIABLE.sub(b"@_", parse(template))).expr
        for node in walk(filled):
            if node.ident_expr.name in holes:
                node.CopyFrom(holes[node.ident_expr.name])
        return filled

    parsed = decode(parse(source))
    for node in walk(parsed.expr):
        loop, call = node.comprehension_expr, node.call_expr
        if is_loop(node) and loop.accu_init.HasField("list_expr"):
            items = copy.deepcopy(loop.iter_range)
            loop.iter_range.CopyFrom(fill(_BATCH))
            node.CopyFrom(fill(_IN_BATCHES, items, node))
        elif is_loop(node):
            loop.iter_range.CopyFrom(fill(_IN_ORDER, loop.iter_range))
        elif mixed_numbers and call.function in _NUMERIC:
            arity, template = _NUMERIC[call.function]
            if len(call.args) == arity and all(map(_may_be_number, call.args)):
                node.CopyFrom(fill(template, *call.args))
    for node in walk(parsed.expr):
        _bind_eagerly(node)
    return encode(parsed)


def _bind_eagerly(node: Expr) -> None:
    """Makes a `cel.bind` eager, by renaming the loop variable that the library takes as the sign to bind lazily.

    This avoids a bug: an `all` or `exists` that ends early leaves its item behind, and a later lazy binding takes that
    item for its value.
    """
    if node.comprehension_expr.iter_var == "#unused":
        node.comprehension_expr.iter_var = "@unused"


def _may_be_number(node: Expr) -> bool:
    return not node.HasField("list_expr") and not is_string(node)
