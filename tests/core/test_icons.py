"""The bundled icons."""

from gmtool.core.icons import icon_names, icon_path


def test_every_icon_is_found_and_no_other():
    assert all(icon_path(name)[0] in "Mm" for name in icon_names())
    assert [icon_path(name) for name in ("", "zzzz", "hoo", "hood\t")] == [None] * 4
