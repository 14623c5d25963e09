"""Reports and sidecars written by a release must open, whole, in every later one."""

import shutil
from pathlib import Path

from raven_gate import api
from raven_gate.task.codec import decode, encode

V1 = Path(__file__).parent / "stored" / "v1"


class EveryPageHolds:
    async def verify(self, requests):
        return [api.SourceResult(request.id, api.Status.MATCHED, 1) for request in requests]


def test_a_version_1_report_still_passes(tmp_path):
    shutil.copytree(V1, tmp_path, dirs_exist_ok=True)
    [report] = api.check(folder=tmp_path, require_complete=True, verifier=EveryPageHolds())["reports"]
    assert (report["verdict"], report["findings"]) == ("pass", [])
    assert (report["phase"], report["checkpoint"], len(report["claims"])) == ("completed-with-limits", 2, 4)


def test_a_version_1_sidecar_loses_nothing_on_its_way_through():
    data = (V1 / "harbour.raven.json").read_bytes()
    assert encode(decode(data)) == data
