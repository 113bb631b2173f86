from dataclasses import dataclass


@dataclass(frozen=True)
class NextStep:
    """A row of `_steps.html`: something to do, and the button that leads there."""

    title: str
    explanation: str
    action: str = ""
    url: str = ""
    done: bool = False
    is_next: bool = False
