"""docs/hub.md on a real JupyterHub: real accounts, PAM logins, and a term in the browser.

The tests share one hub and run in order. Set HUB_SCREENSHOTS to a folder to keep pictures.
"""

import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
import pytest
from courses import DOUBLE, SECRET, TOTAL
from term import make_course, open_folder, python_for_all, rows_of

from autograder.hub.students import compile_bytecode

pytestmark = [pytest.mark.hub, pytest.mark.xdist_group("hub")]
expect = pytest.importorskip("playwright.sync_api").expect
CHECKOUT = Path(__file__).parents[2]
PEOPLE = ("ines", "tam", "ada", "bo", "cy")
PATIENCE = 60_000  # Milliseconds, for a busy machine.


def sh(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass
class Hub:
    base: Path
    tag: str
    port: int
    passwords: dict

    @property
    def course(self):
        return self.base / "course"

    def login(self, person):
        return f"{person}-{self.tag}"

    def home(self, person):
        return self.base / "homes" / self.login(person)

    def set_up(self, students, instructors):
        (self.base / "roster.csv").write_text("\n".join(["login", *map(self.login, students)]))
        options = [f"--instructor={self.login(person)}" for person in instructors]
        options += ["--dir", self.base / "hub", "--port", self.port]
        command = [self.base / "opt/bin/heldout", "hub", "../roster.csv", *options]
        return sh(*command, cwd=self.course, input="y\n", umask=0o077)

    def heldout(self, *arguments):
        """As in an instructor's terminal on the hub."""
        program = self.base / "opt/bin/heldout"
        return sh(
            program, *arguments, **self.account("grader", self.base / "hub/home", self.course)
        )

    def account(self, person, home, folder):
        name, variables = self.login(person), {"HOME": str(home), "PATH": "/usr/bin:/bin"}
        return {"user": name, "group": name, "extra_groups": [], "env": variables, "cwd": folder}

    def allows(self, person, *command):
        options = self.account(person, self.home(person), "/")
        return subprocess.run(command, capture_output=True, **options).returncode == 0

    @contextmanager
    def running(self):
        config, log = self.base / "hub/jupyterhub/jupyterhub_config.py", self.base / "hub.log"
        with log.open("w") as output:
            command = [self.base / "opt/bin/jupyterhub", "-f", config]
            server = subprocess.Popen(command, cwd="/", stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while "is now running" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield server
        finally:
            family = (
                psutil.Process(server.pid).children(recursive=True) if not server.poll() else []
            )
            server.terminate()
            server.wait()
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            print(log.read_text()[-6000:])

    def enter(self, browser, person, password=None):
        page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
        page.set_default_timeout(PATIENCE)
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        page.goto(f"http://127.0.0.1:{self.port}/")
        page.get_by_label("Username").fill(self.login(person))
        page.get_by_label("Password").fill(password or self.passwords[person])
        page.get_by_role("button", name="Sign in").click()
        return page


def free_ports():
    """The first of three in a row, below those that the system hands out."""
    for port in range(18000, 19000, 3):
        with suppress(OSError), ExitStack() as sockets:
            for each in range(port, port + 3):
                sockets.enter_context(socket.create_server(("127.0.0.1", each)))
            return port
    raise AssertionError("no free ports")


def install(base, python):
    """As the manual does, but with uv, which is quicker than pip."""
    uv, environment = [sys.executable, "-m", "uv"], base / "opt"
    sh(*uv, "venv", "--python", python, environment)
    sh(
        *uv,
        "pip",
        "install",
        "--python",
        environment,
        "--refresh-package=heldout",
        f"{CHECKOUT}[hub]",
    )
    compile_bytecode(environment)


@pytest.fixture(scope="module")
def hub(browser):
    python = python_for_all()
    expect.set_options(timeout=PATIENCE)
    with open_folder() as base, ExitStack() as cleanup:
        passwords = {person: secrets.token_urlsafe() for person in PEOPLE}
        hub = Hub(base, secrets.token_hex(3), free_ports(), passwords)
        (base / "homes").mkdir()
        for person in (*PEOPLE, "grader"):
            cleanup.callback(subprocess.run, ["userdel", "--force", hub.login(person)])
        for person, password in passwords.items():
            sh("useradd", "--create-home", "--base-dir", base / "homes", hub.login(person))
            sh("chpasswd", input=f"{hub.login(person)}:{password}")
        install(base, python)
        settings = (
            f"c.CourseDirectory.course_id = '{hub.tag}'\nc.Heldout.timezone = 'Europe/Oslo'\n"
        )
        make_course(hub.course, settings)
        (hub.course / "notebooks").mkdir()
        nbformat.write(nbformat.v4.new_notebook(), hub.course / "notebooks/00_start_here.ipynb")
        hub.set_up(["ada", "bo", "cy"], ["ines"])
        yield hub
    expect.set_options(timeout=None)


def picture(page, name):
    if folder := os.environ.get("HUB_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def open_tool(page, name):
    page.locator(".jp-Launcher").first.wait_for(state="attached")
    page.get_by_role("menuitem", name="Nbgrader").click()
    offered = page.locator(".lm-Menu-itemLabel").all_inner_texts()
    page.locator(".lm-Menu").get_by_text(name, exact=True).click()
    return offered


def formgrader(page):
    open_tool(page, "Formgrader")
    return page.frame_locator("iframe[src*=formgrader]")


def press(frame, column):
    """Press one of the assignment's buttons in Formgrader, and return the log that it shows."""
    frame.locator(f"td.{column} a").click()
    dialog = frame.locator(".modal.in")
    expect(dialog).to_contain_text("Success")
    log = dialog.inner_text()
    dialog.get_by_role("button", name="OK").click()
    expect(frame.locator(".modal-backdrop")).to_have_count(0)
    return log


def fetch_solve_and_submit(page, answers):
    assert set(open_tool(page, "Assignment List")) - {""} == {"Assignment List"}
    page.get_by_role("button", name="Fetch", exact=True).click()
    page.locator("#fetched_assignments_list").get_by_text("ps1", exact=True).click()
    page.locator("#fetched_assignments_list").get_by_text("lab", exact=True).click()
    page.get_by_text("| Idle").wait_for()
    for start, answer in answers.items():
        page.locator(".cm-content", has_text=start).fill(answer)
    page.keyboard.press("Control+s")
    page.get_by_text("Saving completed").wait_for()
    page.locator(".jp-NotebookPanel-toolbar").get_by_text("Validate").click()
    expect(page.locator(".jp-Dialog")).to_contain_text("passes all the tests")
    picture(page, "validate")
    page.locator(".jp-Dialog").get_by_role("button", name="OK").click()
    page.get_by_role("tab", name="Assignments").click()
    page.get_by_role("button", name="Submit").click()
    page.locator("#submitted_assignments_list").get_by_text("ps1").wait_for()


def read_feedback(page):
    page.get_by_role("button", name="Fetch Feedback").click()
    page.get_by_text("view feedback").wait_for()
    picture(page, "assignments")
    page.get_by_text("view feedback").click()
    page.locator(".jp-DirListing-item", has_text="lab.html").dblclick()
    frame = page.frame_locator(".jp-HTMLViewer iframe")
    frame.locator(".score").wait_for()
    picture(page, "feedback")
    return frame.locator("body").inner_text()


def test_a_new_roster_changes_who_is_admitted_and_nobodys_work(hub):
    chapter = hub.home("ada") / "notebooks/00_start_here.ipynb"
    chapter.write_text("my notes")
    sh("passwd", "--delete", hub.login("cy"))
    said = hub.set_up(["ada", "bo", "cy", "nobody-yet"], ["ines", "tam"])
    assert said.index("This will:") < said.index("Go ahead?") < said.index("Done.")
    assert f"New: {hub.login('tam')}. No longer admitted: {hub.login('cy')}." in said
    assert "password is empty" in said and "no such account" in said and "Install" not in said
    assert chapter.read_text() == "my notes" and chapter.owner() == hub.login("ada")


def test_a_term_from_release_to_feedback(hub, browser):
    with hub.running() as server, ExitStack() as pages:

        def enter(person, password=None):
            page = hub.enter(browser, person, password)
            pages.callback(page.context.close)
            return page

        ada, bo, ines = map(enter, ("ada", "bo", "ines"))
        assert "2200-01-01 17:00 CET" in hub.heldout("release", "ps1", "--due", "2200-01-01 17:00")
        for refused in (enter("cy", "anything"), enter("tam", hub.passwords["ines"])):
            expect(refused.locator("body")).to_contain_text(re.compile("Invalid|not.* authorized"))
        fetch_solve_and_submit(ada, {"def double": DOUBLE, "def total": TOTAL})
        fetch_solve_and_submit(
            bo, {"def double": DOUBLE, "def total": "def total():\n    return 9"}
        )

        # Nothing listens beyond loopback, and no kernel listens where a classmate could.
        for process in psutil.Process(server.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                ports = [c.laddr for c in process.net_connections() if c.status == "LISTEN"]
                assert {port.ip for port in ports} <= {"127.0.0.1"}
                assert len(ports) <= 1 or "ipykernel_launcher" not in process.cmdline()

        inbound = hub.base / "hub/exchange" / hub.tag / "inbound"
        forged, linked = (inbound / f"{hub.login(p)}+ps1+2200-01-01+x" for p in ("ada", "bo"))
        assert hub.allows("bo", "cp", "-r", hub.home("bo") / "ps1", forged)
        assert hub.allows("bo", "ln", "-s", hub.course / "source/ps1", linked)
        frame = formgrader(ines)
        log = press(frame, "collect")
        assert "Collected 2 submissions" in log and "is a link" in log
        assert f"belongs to the account {hub.login('bo')}" in log
        picture(ines, "formgrader")
        hub.heldout("grade", "ps1")

        tam = enter("tam")
        frame = formgrader(tam)
        for link in ("gradebook", "gradebook/ps1", "gradebook/ps1/lab"):  # Under Manual Grading.
            frame.locator(f'a[href$="/formgrader/{link}"]').first.click()
        expect(frame.locator("td.score")).to_have_count(2)
        assert sorted(frame.locator("td.score").all_inner_texts()) == ["3 / 7", "7 / 7"]
        frame.locator("tr", has_text="3 / 7").get_by_text("Submission #").click()
        box = frame.locator("input#total_right")
        expect(box).to_have_attribute("placeholder", "0")
        with tam.expect_response(
            lambda response: response.request.method == "PUT" and "/api/grade/" in response.url
        ):
            box.fill("1.5")
            box.blur()
        picture(tam, "marking")

        assert "Sent feedback to 2 students" in hub.heldout("return", "ps1")
        for page, person, other, score in ((ada, "ada", "bo", "7"), (bo, "bo", "ada", "4.5")):
            text = read_feedback(page)
            assert f"{score} / 7" in text and hub.login(person) in text
            assert hub.login(other) not in text and SECRET not in text
        for person in ("ada", "ines"):
            theirs = (
                f"http://127.0.0.1:{hub.port}/user/{hub.login(person)}/files/nbgrader_config.py"
            )
            assert bo.goto(theirs).status == 403
    scores = {row[0]: row[1] for row in rows_of(hub.heldout("export", "ps1"))}
    assert (scores[hub.login("ada")], scores[hub.login("bo")]) == ("7", "4.5")


def test_a_student_can_read_nothing_that_is_not_theirs(hub):
    exchange = hub.base / "hub/exchange" / hub.tag
    (material,) = hub.base.glob("opt/lib/*/site-packages/autograder/material/source")
    private = [hub.course / "source", hub.course / "gradebook.db", material, hub.home("ada")]
    private += [exchange / "inbound", exchange / "feedback", hub.base / "hub/jupyterhub"]
    for path in private:
        assert path.exists() and not hub.allows("bo", "test", "-r", path), path
    python = hub.base / "hub/env/bin/python"
    assert hub.allows("bo", python, "-c", "import helpers")
    assert not hub.allows("bo", python, "-c", "import autograder")
    writable = sh(
        "find", hub.base / "hub", "-perm", "-o+w", "!", "-type", "l", "!", "-path", "*/inbound/*"
    )
    assert set(writable.split()) == {str(exchange.parent), str(exchange / "inbound")}


def test_doctor_passes_the_hub_and_notices_an_open_home(hub):
    assert "ok   hub" in hub.heldout("doctor")
    hub.home("ada").chmod(0o755)
    with pytest.raises(AssertionError, match=f"Classmates may be able to read {hub.home('ada')}"):
        hub.heldout("doctor")
