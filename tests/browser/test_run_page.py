import json
import re
import shlex
import subprocess
import time

import pytest
from runs import (
    HONE,
    MARKUP,
    SLEEPY,
    grow,
    hone,
    make_task,
    napping,
    reply,
    search,
    set_prices,
    store_of,
)
from selenium.webdriver import ActionChains


def numbers_in(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\.?\d*", text)]


def test_the_answer_comes_first_and_is_that_of_the_result(page, run):
    page.report(run)
    result = json.loads((run / "result.json").read_text())
    confirmation, timed = result["confirmation"], result["cases"][0]
    assert page.all("section")[0].get_attribute("id") == "answer"
    assert page.text(".headline .badge") == "Confirmed"
    assert numbers_in(page.text(".figure")) == pytest.approx([result["speedup"]], rel=0.01)
    assert numbers_in(page.text(".headline .note")) == pytest.approx(
        [95, confirmation["low"], confirmation["high"], 8], rel=0.001
    )
    assert numbers_in(page.text(".speeds .claim"))[0] == pytest.approx(
        timed["vendor_us"] / timed["us"], rel=0.01
    )
    assert "of the floor’s speed" in page.text(".speeds .claim")
    assert page.texts(".checked li") == result["checked"] != []
    assert page.texts(".unchecked li") == result["not_checked"]
    page.save("run")


def test_a_run_ends_with_its_page(run):
    assert "<html" in (run / "report.html").read_text()


def test_each_step_has_its_idea_and_its_diff(page, run):
    page.report(run)
    assert page.texts(".step .clamped") == ["The starting kernel", "break the build", MARKUP]
    page.press(".steps", "#3")
    assert page.text(".detail h3") == "#3 build error"
    page.press("#candidates", "#2")
    assert page.texts(".dropped") == ["constexpr int kNap = 3000;"]
    assert page.texts(".added") == ["constexpr int kNap = 1500;"]
    page.press(".detail", "Source")
    assert page.texts(".code-line") == napping(1500).splitlines()


def test_a_point_tells_of_its_candidate_and_opens_it(page, run):
    page.report(run)
    page.press("#rejections", "#4")
    assert page.text(".detail h3") == "#4 wrong"
    ring = page.all("#progress circle.ring")[0]
    page.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", ring)
    ActionChains(page.driver).move_to_element(ring).perform()
    assert page.text("#progress .tooltip").startswith("#5")
    ActionChains(page.driver).click().perform()
    assert page.text(".detail h3") == "#5 pass"


def test_rejections_are_counted_by_cause(page, run):
    page.report(run)
    assert "rejected 2 of 5 candidates. 2 replies held no kernel." in page.text("#rejections")
    assert page.texts("#rejections td .badge") == ["no kernel", "build error", "wrong"]
    assert page.texts("#rejections td.number") == ["2", "1", "1"]


def test_foreign_text_stays_text(page, run):
    with store_of(run) as store:
        store.execute("UPDATE calls SET model = ?, problem = ? WHERE id = 6", (MARKUP, MARKUP))
        store.execute("UPDATE verdicts SET tuning = ?", (MARKUP,))
        store.execute("UPDATE candidates SET idea = ? WHERE id = 3", (b"a\xffb\x00c\xe2\x80\xaed",))
    page.report(run)
    assert page.text(".idea") == MARKUP
    assert f"// {MARKUP}" in page.texts(".added")
    assert "a\ufffdb\ufffdc\ufffdd" in page.texts(".step .clamped")
    assert MARKUP in page.texts("#spending td")
    page.press(".detail", "Tuning")
    assert page.text(".detail pre") == MARKUP
    page.press("#rejections", "#3")
    assert MARKUP in page.text(".detail pre")
    assert page.driver.title == "sleepy · hone"
    assert (len(page.all("img")), len(page.all("script"))) == (0, 2)


def test_money_is_shown_only_where_it_is_known(page, run):
    page.report(run)
    assert page.texts("#spending .value")[:3] == ["6", "–", "–"]
    assert page.texts("#progress button") == ["Calls", "Candidates"]
    with store_of(run) as store:
        store.execute("UPDATE calls SET input_tokens = 10000, output_tokens = 2000")
        set_prices(store, 3, 15)
    page.report(run)
    assert page.texts("#spending .value")[:3] == ["6", "$0.36", "72,000"]
    page.press("#progress", "Money")
    assert {"$0", "$0.3", "Dollars spent"} <= set(page.texts("#progress text"))


def test_the_roofline_has_the_roofs_that_the_run_kept(page, run):
    roofs = json.dumps({"bytes_per_second": 2e10, "flops_per_second": 1e11})
    with store_of(run) as store:
        store.execute(
            "REPLACE INTO run SELECT 'roofs on ' || device, ? FROM verdicts LIMIT 1", (roofs,)
        )
    page.report(run)
    us = json.loads((run / "result.json").read_text())["cases"][0]["us"]
    memory, peak, rate = page.texts("#roofline .tag")
    assert (memory, peak) == ("memory 20.0 GB/s", "f32 peak 100 GFLOP/s")
    assert rate.endswith("MFLOP/s") and numbers_in(rate) == pytest.approx([4096 / us], rel=0.01)
    page.save("roofs")


def test_times_from_another_device_are_left_out(page, run):
    with store_of(run) as store:
        store.execute(
            "INSERT INTO run SELECT 'peers on Other', value FROM run WHERE key LIKE 'pe%'"
        )
        store.execute(
            "INSERT INTO verdicts (candidate, device, verdict, us, detail) "
            "SELECT 3, 'Other', verdict, us, detail FROM verdicts WHERE candidate = 5"
        )
    page.report(run)
    assert "times from Other are left out" in page.text(".remarks")
    assert page.texts("#candidates .badge").count("pass") == 3


def test_it_fits_a_phone(page, run):
    page.report(run)
    page.resize(390)
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 390
    page.save("phone", 390)


def test_a_run_is_reported_while_it_goes_on(page, tmp_path):
    gate, answer, run = tmp_path / "gate", tmp_path / "answer", tmp_path / "run"
    answer.write_text(reply("nap less", napping(100)))
    script = tmp_path / "model.sh"
    script.write_text(
        f"touch {shlex.quote(str(gate))}\n"
        f"while [ -e {shlex.quote(str(gate))} ]; do sleep 0.1; done\n"
        f"cat {shlex.quote(str(answer))}\n"
    )
    flags = ["--model", f"command:sh {script}", "--max-calls", "1"]
    command = [HONE, "optimize", SLEEPY, "--out", run, *flags]
    searching = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while not gate.exists():
            assert searching.poll() is None
            time.sleep(0.1)
        page.report(run)
        assert page.text(".headline .badge") == "Not finished"
        assert "1 call without a reply" in page.text(".headline")
        page.save("unfinished")
        gate.unlink()
        while searching.poll() is None:
            hone("report", run)
            time.sleep(0.05)
        assert searching.returncode == 0
    finally:
        searching.terminate()
    page.report(run)
    assert page.text(".headline .badge") == "Confirmed"


def test_a_kept_start_is_no_gain(page, tmp_path):
    page.report(search(SLEEPY, tmp_path / "run", [[reply("nap on", napping(9000))]]))
    assert page.text(".figure") == "No gain"
    assert "the start is kept" in page.text(".remarks")


def test_a_run_in_which_nothing_passed(page, tmp_path):
    task, run = make_task(tmp_path / "task"), tmp_path / "run"
    (task / "kernel.cpp").unlink()
    # As a start, the reference loses to a rule that references are not held to.
    reference = task / "reference.cpp"
    reference.write_text("// flags: --no-such-flag\n" + reference.read_text())
    hone("optimize", task, "--out", run, "--model", "inbox", "--max-calls", 1, status=4)
    page.report(run)
    assert page.text(".figure") == "No time yet"
    (run / "inbox/1.reply.md").write_text("I have no idea.")
    hone("optimize", "--resume", run, status=1)
    page.report(run)
    assert page.text(".figure") == "No result"
    assert "no kernel passed" in page.text("#answer pre")


SHAPES = {
    "bushy": lambda id, draw: draw.randrange(max(1, id - 300), id),
    "chain": lambda id, draw: id - 1,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_five_thousand_candidates_stay_quick(page, run, shape):
    sources = grow(run, 5000, SHAPES[shape])
    seconds = {}

    def timed(name, action):
        began = time.monotonic()
        action()
        page.settle()
        seconds[name] = round(time.monotonic() - began, 2)

    timed("write", lambda: hone("report", run))
    timed("open", lambda: page.open(run / "report.html"))
    # The result of the first five no longer covers the run.
    assert page.text(".headline .badge") == "Not finished"
    page.save(f"long_{shape}")
    timed("sort", lambda: page.press("#candidates thead", "Idea"))
    timed("search", lambda: page.all("#candidates input")[0].send_keys("4999."))
    timed("choose", lambda: page.press("#candidates tbody", "#4999"))
    page.press(".detail", "Source")
    assert page.texts(".code-line") == sources[4999]
    assert len(page.all("*")) < 5000
    print(shape, seconds, f"{(run / 'report.html').stat().st_size / 1e6:.1f} MB")
    # Several times what they take, since other jobs may share the machine.
    assert seconds.pop("write") < 30
    assert max(seconds.values()) < 5
