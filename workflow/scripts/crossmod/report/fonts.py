"""Fonts for names in scripts that matplotlib's own font lacks, such as Chinese."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text


def cover_characters(figure: Figure) -> None:
    """Fall back on an installed font that has the character, or else write its code point."""
    for axes in figure.axes:
        axes.get_xticklabels(), axes.get_yticklabels()  # which writes them
    for text in figure.findobj(Text):
        if (content := text.get_text()).isascii():
            continue
        families = {
            character: _family_with(character) for character in content if not character.isascii()
        }
        text.set_fontfamily(
            [*text.get_fontfamily(), *dict.fromkeys(filter(None, families.values()))]
        )
        if None in families.values():
            spelt = "".join(
                own if families.get(own, "") is not None else f"\\u{ord(own):04x}"
                for own in content
            )
            text.set_text(spelt)
            # Tick labels are written anew for each drawing.
            text.set_text = lambda _text: None  # type: ignore[method-assign, assignment]


@cache
def _family_with(character: str) -> str | None:
    for path in [font_manager.findfont("DejaVu Sans"), *_installed()]:
        with suppress(OSError, RuntimeError):
            if (font := font_manager.get_font(path)).get_char_index(ord(character)):
                font_manager.fontManager.addfont(
                    path
                )  # matplotlib's list may be older than the font
                return font.family_name
    return None


@cache
def _installed() -> list[str]:
    return sorted(font_manager.findSystemFonts())
