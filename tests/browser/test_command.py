import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from runs import hone, store_of


def refusal(*arguments):
    return hone("report", *arguments, status=2).stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds no run.db and no results.json"),
        ({"run.db": "some text, and no database"}, "not a database"),
        ({"run.db": ""}, "is not a hone run"),
        ({"results.json": "{"}, "is not one of hone bench"),
        ({"results.json": '{"tasks": [1]}'}, "is not one of hone bench"),
        ({"results.json": '{"tasks": []}'}, "has no task"),
        ({"measured/lock": ""}, "is not finished"),
    ],
)
def test_a_bad_folder_is_refused_with_the_cause(tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cause in refusal(tmp_path)
    assert not (tmp_path / "report.html").exists()


def test_a_damaged_or_later_run_is_refused(run):
    assert "is not a folder" in refusal(run / "run.db")
    with store_of(run) as store:
        store.execute("UPDATE verdicts SET detail = '{'")
    assert "is damaged" in refusal(run)
    with store_of(run) as store:
        store.execute("PRAGMA user_version = 99")
    assert "upgrade hone" in refusal(run)


def test_only_a_report_is_overwritten(run):
    before = (run / "run.db").read_bytes()
    assert "would be overwritten" in refusal(run, "--out", run / "run.db")
    assert "is a folder" in refusal(run, "--out", run)
    hone("report", run)
    hone("report", run)
    assert (run / "run.db").read_bytes() == before
    (run / "report.html").write_text("mine")
    assert "would be overwritten" in refusal(run)
    assert (run / "report.html").read_text() == "mine"


def test_a_run_of_the_first_schema_is_reported(page, tmp_path):
    with closing(sqlite3.connect(tmp_path / "run.db")) as store:
        store.executescript(Path("tests/data/run_version_1.sql").read_text())
        (count,) = store.execute("SELECT count(*) FROM candidates").fetchone()
    page.report(tmp_path)
    assert len(page.all("#candidates tbody tr")) == count > 0
