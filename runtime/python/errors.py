"""The two failures that hone tells apart, and the words for all others."""

import traceback

# The name under which the user's file is compiled.
USER_FILE = "reference.py"


class UsageError(Exception):
    """The user can mend it."""


class MachineError(Exception):
    """This machine cannot do it."""


def explain(error: BaseException) -> str:
    """One message, with the last line of the user's file that it passed through."""
    if isinstance(error, (UsageError, MachineError)):
        return str(error)
    text = f"{type(error).__name__}: {str(error).strip()[:600]}".rstrip(".")
    if isinstance(error, ModuleNotFoundError):
        text += " (the file must stand alone, or import what is installed or on PYTHONPATH)"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == USER_FILE]
    return f"line {lines[-1]}: {text}" if lines else text
