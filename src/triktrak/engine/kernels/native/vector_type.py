"""Teaching Numba the type of LLVM's vectors."""

from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import models, register_model


class Vector(types.Type):
    """The Numba type of `lanes` numbers held in registers."""

    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(name=f"Vector({element}x{lanes})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))
