"""How figures write numbers, and names that are too long."""

import re

LOG_P = "\N{MINUS SIGN}log₁₀ P"
SMALLEST_P = 1e-300  # tables give this for any P that is smaller
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def p_text(p_value: float) -> str:
    """Write P to two digits, with a power of ten if it is under 0.0001."""
    digits, _, power = f"{max(p_value, SMALLEST_P):.2g}".partition("e")
    if power:
        digits += " \N{MULTIPLICATION SIGN} 10" + str(int(power)).translate(SUPERSCRIPTS)
    return f"P {'≤' if p_value <= SMALLEST_P else '='} {digits}"


def percent_tick(share: float, _position: float) -> str:
    return f"{100 * share:g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clipped(name: str, most: int) -> str:
    """Cut out the middle, between words if there are any. Like names differ at their ends."""
    if len(name) <= most:
        return name
    start, end = name[: most // 2], name[-((most - 1) // 2) :]
    return f"{start.rsplit(' ', 1)[0]}…{end.split(' ', 1)[-1]}"


def term_text(name: str) -> str:
    """Write GO_CELL_CYCLE as "cell cycle"."""
    if name.isupper() and "_" in name:
        return re.sub(r"^go(bp|mf|cc)? ", "", name.replace("_", " ").lower())
    return name
