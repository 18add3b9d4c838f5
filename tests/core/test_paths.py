"""Where the user's data is kept."""

from gmtool.core.paths import data_folder_note, usual_data_folder


def test_the_tests_cannot_reach_the_users_own_data_or_its_note(tmp_path):
    assert usual_data_folder().is_relative_to(tmp_path)
    assert data_folder_note().is_relative_to(tmp_path)
