"""Checks a user's text on its way to C."""


def encode(text: str, what: str, may_be_empty: bool = False) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {text!r}")
    if "\0" in text:
        raise ValueError(f"{what} cannot hold a NUL character: {text!r}")
    if not text and not may_be_empty:
        raise ValueError(f"{what} cannot be empty")
    return text.encode("utf-8", "backslashreplace")
