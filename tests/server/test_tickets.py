import pytest

from game.server.tickets import issue, redeem


def test_each_ticket_works_once_and_in_its_own_folder(tmp_path):
    first, second = issue(tmp_path), issue(tmp_path)
    assert not redeem(tmp_path / "another", first)
    tries = [redeem(tmp_path, ticket) for ticket in (first, first, second, second)]
    assert tries == [True, False, True, False]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("seconds", "works"), [(299, True), (300, False)])
def test_a_ticket_lasts_five_minutes(tmp_path, seconds, works):
    ticket = issue(tmp_path, lambda: 1000)
    assert redeem(tmp_path, ticket, lambda: 1000 + seconds) == works


def test_the_file_is_private_and_no_use_to_one_who_reads_it(tmp_path):
    ticket = issue(tmp_path)
    (file,) = tmp_path.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    assert ticket not in file.name + file.read_text()
    for wrong in (file.name, file.stem, "", "../x", "\0", "\ud800", ticket[:-1]):
        assert not redeem(tmp_path, wrong)
    assert redeem(tmp_path, ticket)


def test_unused_tickets_do_not_pile_up(tmp_path):
    issue(tmp_path, lambda: 1000)
    issue(tmp_path, lambda: 2000)
    assert len(list(tmp_path.iterdir())) == 1
