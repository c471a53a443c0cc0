"""What a record said about its game as a whole, so that saving it again loses none of it."""

from dataclasses import dataclass, field


@dataclass
class Details:
    properties: dict[str, str] = field(default_factory=dict)  # by their names in SGF
