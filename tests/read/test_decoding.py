import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from crossmod.decoding import decode
from crossmod.errors import InputError


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("免疫\tDNA修复\tß\tTP53")
@example("# charset=windows-1252\nMüller")
def test_unicode_is_never_taken_for_another_encoding(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding)) == text


@given(st.lists(st.sampled_from(["Müller", "é", "µM", "37 °C", "—", "€", "g1"])).map("\t".join))
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("data", [b"\x81\x8d\x8f", "gene".encode("utf-16-le")])
def test_other_bytes_are_refused(data):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode(data)
