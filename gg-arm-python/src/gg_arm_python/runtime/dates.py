"""Adds GNU's directives to `strftime`. WASI's C library returns an empty string if it meets one."""

import re
import time
from typing import Any

_DIRECTIVE = re.compile(r"%([-_0^#]*)(\d*)[EO]?(.?)", re.DOTALL)
_ONLY_KNOWN = re.compile("(?:[^%]|%[aAbBcCdDeFgGhHIjmMnprRsStTuUVwWxXyYzZ%])*")
_SPACED_HOURS = {"k": "H", "l": "I"}

_strftime = time.strftime


def strftime(format: str, /, *moment: Any) -> str:
    if _ONLY_KNOWN.fullmatch(format):
        return _strftime(format, *moment)
    return _DIRECTIVE.sub(lambda directive: _expand(directive, moment), format)


def _expand(directive: re.Match[str], moment: tuple[Any, ...]) -> str:
    flags, width, letter = directive.groups()
    padding = flags.replace("^", "").replace("#", "")[-1:]
    if letter in _SPACED_HOURS:
        letter, padding = _SPACED_HOURS[letter], padding or "_"
    if letter == "P":
        return _strftime("%p", *moment).lower().rjust(int(width or 0))
    text = _strftime(f"%{padding}{letter}", *moment) if letter else ""
    if not text:
        return "" if letter in ("z", "Z") else directive[0]
    if "#" in flags and letter in "pZ":
        text = text.lower()
    elif "^" in flags or "#" in flags:
        text = text.upper()
    zeros = padding == "0" or (not padding and text.isdigit())
    return text.rjust(int(width or 0), "0" if zeros else " ")


def install() -> None:
    vars(time).update(strftime=strftime)
