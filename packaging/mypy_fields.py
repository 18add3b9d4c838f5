"""A mypy plugin that checks `model.but(...)` and `action(...)` against the model's fields.

Python's types cannot say "the fields of this class, as keywords". Pydantic's plugin has already
worked that signature out for `model_construct`, so this one borrows it.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, ArgKind, CallExpr, Decorator
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import (
    CallableType,
    FunctionLike,
    Instance,
    Type,
    TypeVarType,
    UnionType,
    get_proper_type,
)

_MODEL = "gmtool.core.models.Model"
_CALL = "gmtool.core.actions.Action.__call__"

_Field = tuple[str | None, Type, ArgKind]


class FieldsPlugin(Plugin):
    """Gives `Model.but` and `Action.__call__` signatures made from a model's fields."""

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _call if fullname == _CALL else _but if fullname.endswith(".but") else None


def _but(context: MethodSigContext) -> FunctionLike:
    """The signature of `model.but(...)`, in which every field is optional."""
    fields = [(name, held, ARG_NAMED_OPT) for name, held, _ in _fields(context.type)]
    return _taking(context, fields)


def _call(context: MethodSigContext) -> FunctionLike:
    """The signature of `action(...)`, in which fields without a default are required."""
    assert isinstance(context.type, Instance)

    def accepted(held: Type) -> Type:
        """Widens a tuple type to `Sequence`, since validation turns any sequence into a tuple."""
        held = get_proper_type(held)
        if isinstance(held, UnionType):
            return UnionType([accepted(member) for member in held.items])
        if isinstance(held, Instance) and held.type.fullname == "builtins.tuple":
            return context.api.named_generic_type("typing.Sequence", list(held.args))
        return held

    fields = _fields(context.type.args[0])
    return _taking(context, [(name, accepted(held), kind) for name, held, kind in fields])


def _fields(model: Type) -> list[_Field]:
    model = get_proper_type(model)
    if isinstance(model, TypeVarType):
        return _fields(model.upper_bound)
    if not (isinstance(model, Instance) and model.type.has_base(_MODEL)):
        return []

    construct = model.type["model_construct"].node
    assert isinstance(construct, Decorator) and isinstance(construct.func.type, CallableType)
    owner = map_instance_to_supertype(model, construct.info)
    signature = expand_type_by_instance(construct.func.type, owner)
    arguments = zip(signature.arg_names, signature.arg_types, signature.arg_kinds, strict=True)
    return [argument for argument in arguments if argument[2].is_named()]


def _taking(context: MethodSigContext, fields: list[_Field]) -> CallableType:
    """Builds a signature from fields. A call with `**values` is left to be checked at run time."""
    signature, call = context.default_signature, context.context
    if not fields or (isinstance(call, CallExpr) and ARG_STAR2 in call.arg_kinds):
        return signature
    names, types, kinds = map(list, zip(*fields, strict=True))
    return signature.copy_modified(arg_names=names, arg_types=types, arg_kinds=kinds)


def plugin(version: str) -> type[Plugin]:
    return FieldsPlugin
