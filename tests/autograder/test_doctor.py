import subprocess

from term import make_course, run

from autograder.doctor import examine


def faults_in(root):
    return {name: " ".join(faults) for name, faults in examine(root) if faults}


def test_doctor_passes_a_sound_course_and_its_fixes_work(tmp_path, engine):
    exchange = tmp_path / "exchange"
    exchange.mkdir()
    root = make_course(tmp_path / "course", f"c.Exchange.root = '{exchange}'\n")
    run(root, "release", "ps1")
    (exchange / "heldout/inbound").chmod(0o777)
    faults = faults_in(root)
    assert list(faults) == ["exchange"]
    for fix in faults["exchange"].split("`")[1::2]:
        subprocess.run(fix.split(), check=True)
    assert "FIX" not in run(root, "doctor").output


def test_doctor_names_each_fault_of_a_course(tmp_path, engine):
    settings = """
c.Heldout.readable = ["source/ps1"]
c.Exchange.root = "nowhere"
c.ExchangeFactory.collect = "nbgrader.exchange.default.ExchangeCollect"
"""
    root = make_course(tmp_path, settings)
    (root / "gradebook.db").write_text("not a database")
    faults = faults_in(root)
    assert "Student code can read" in faults["kernels"]
    assert "c.ExchangeFactory.collect = 'autograder" in faults["configuration"]
    assert "gradebook cannot be used" in faults["assignments and gradebook"]
    assert "does not exist" in faults["exchange"]

    (root / "nbgrader_config.py").write_text("import not_installed")
    assert "ModuleNotFoundError" in faults_in(root)["configuration"]
