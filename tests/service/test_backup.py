import gzip
import io
from contextlib import closing

import pytest
from fakes import settled
from records import SHORT, read
from tables import Series

from triktrak.api import backup
from triktrak.service.core import Caller
from triktrak.service.errors import ForbiddenError
from triktrak.store.backup import BackupRepository
from triktrak.store.matches import MatchRepository
from triktrak.store.sqlite import SqliteFile


@pytest.mark.both_databases
def test_an_open_table_sees_a_restore_and_analysis_goes_on(run, tmp_path):
    async def scenario(caller):
        key = (series := Series(bot=None)).save(caller.series)
        room, file = await caller.service.rooms.load(key), io.BytesIO()
        with closing(SqliteFile(tmp_path / "phone.sqlite")) as phone:
            series.play(6).save(BackupRepository(phone))
            match = MatchRepository(phone).keep(read(SHORT), "").id
            BackupRepository(phone).back_up(file, {"a": "1", "triktrak.secret": "planted"})
        with caller.service.rooms.watching(room, caller.player) as changed:
            report = await backup.restore(caller, file.getvalue())
            assert changed.is_set() and room.table == series.table
        assert (report.series.updated, report.matches.added, report.browser) == (1, 1, {"a": "1"})
        await settled(caller)
        assert caller.matches.load(match)[0].is_final

    run(scenario)


def test_a_backup_has_no_secret_and_is_for_the_local_player_alone(run):
    async def scenario(caller):
        sent = backup.NewBackup(browser={"triktrak.secret": "f" * 32, "triktrak.seals": "noted"})
        name, content = backup.back_up(caller, sent)
        plain = gzip.decompress(content)
        assert (name, b"noted" in plain, b"f" * 32 in plain) == (
            "backup-2026-01-01.triktrak",
            True,
            False,
        )
        for stranger in (Caller(caller.service, each, each) for each in ("ann", "")):
            with pytest.raises(ForbiddenError):
                backup.back_up(stranger, sent)
            with pytest.raises(ForbiddenError):
                await backup.restore(stranger, content)

    run(scenario)
