import csv
import json

import pytest
from runs import MARKUP, hone, make_task, napping, reply


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    two_cases = "timed = [{ n = 4096 }, { n = 16 }]"
    bests = {"fast": napping(300), "slow": napping(11000), "broken": f"#error {MARKUP}\n"}
    for name, best in bests.items():
        task = make_task(folder / "=suite" / name, name)
        (task / "best.cpp").write_text(best)
        (task / "vendor.cpp").write_text(napping(2000))
        toml = task / "task.toml"
        toml.write_text(toml.read_text().replace("timed = [{ n = 4096 }]", two_cases))
    make_task(folder / "=suite" / "<img src=x>", more="no toml")
    hone("bench", folder / "=suite", "--out", folder / "out", status=2)
    return folder / "out"


def names(page):
    return page.texts("#results td b")


def test_a_bench_writes_a_page_that_sorts_by_number(page, bench):
    page.open(bench / "report.html")
    whole = json.loads((bench / "results.json").read_text())["summary"][-1]
    passed, vs_start = page.texts(".value")[:2]
    assert passed == "2"
    assert float(vs_start[:-1]) == pytest.approx(whole["vs_start"]["geometric_mean"], rel=0.01)
    # As text, "11 ms" would come before "360 µs".
    for column, first, second in [("Time", "fast", "slow"), ("vs start", "slow", "fast")]:
        page.press("#results thead", column)
        assert names(page)[:2] == [first, second]
        page.press("#results thead", column)
        assert names(page)[:2] == [second, first]
    page.save("bench")


def test_the_chart_and_the_table_follow_the_controls(page, bench):
    page.open(bench / "report.html")
    assert (len(page.all("rect.model")), len(page.all("rect.behind"))) == (1, 1)
    page.press(".controls", "Of floor")
    assert (len(page.all("rect.model")), len(page.all("rect.behind"))) == (0, 2)
    page.press(".controls", "Every case")
    page.all("input")[0].send_keys("SLOW")
    assert names(page) == ["slow", "slow"]
    assert len(page.all("rect")) == 2
    page.all("input")[0].send_keys("er")
    assert "Nothing matches" in page.text("#results")


def test_a_bench_keeps_foreign_text_as_text(page, bench):
    page.report(bench)
    assert "<img src=x>" in names(page)
    assert MARKUP in page.text(".failed")
    assert page.all("img") == []
    with open(bench / "results.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["suite"] for row in rows} == {"'=suite"}
    assert any(MARKUP in row["reason"] for row in rows)


def test_a_suite_of_runs_links_to_each(page, tmp_path):
    for name in ("done #1", "waits"):
        make_task(tmp_path / "tasks" / name)
    runs = tmp_path / "runs"
    flags = ["--model", "inbox", "--max-calls", 1]
    hone("optimize", tmp_path / "tasks", "--out", runs, *flags, status=4)
    (runs / "inbox/done #1.1.reply.md").write_text(reply("nap less", napping(100)))
    hone("optimize", "--resume", runs, status=4)
    hone("report", runs, "--out", tmp_path / "elsewhere/all.html")
    page.open(tmp_path / "elsewhere/all.html")
    assert page.text(".failed") == "waits: the run is not finished"
    page.all("a")[0].click()
    assert page.text(".headline .badge") == "Confirmed"
