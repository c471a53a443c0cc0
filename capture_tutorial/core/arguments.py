"""Checks on the arguments that users give."""


def require_true_or_false(**arguments: object) -> None:
    """Refuse a value such as "no" or (False, True), which Python would take for true."""
    for name, value in arguments.items():
        if getattr(value, "ndim", 0) or value not in (True, False):
            raise ValueError(f"{name} is True or False, not {value!r:.60}.")
