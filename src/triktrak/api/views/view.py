"""The base class of what is sent after every action."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(kw_only_default=True)
class View:
    """A dataclass. Unlike a model it is not validated, which makes it much quicker to build."""

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)
