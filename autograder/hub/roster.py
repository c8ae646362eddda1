"""A hub's roster, and which of its logins have an account that is safe to admit."""

import pwd
import re
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.table import cell, column, readings

LOGIN_HEADINGS = ("login", "username", "SIS Login ID", "user", "id", "student id", "student")
LOGIN = re.compile(r"[a-z0-9_][a-z0-9_.@-]{0,63}")
ORDINARY_UIDS_FROM, NOBODY = 1000, 65534


def read_roster(path: Path) -> dict[str, str]:
    """Names by login, from a table with a column of logins, or a list of logins alone."""
    tables = list(readings(path))
    headers = (
        (table, top)
        for table in tables
        for top, row in enumerate(table.rows[:50])
        if column(row, *LOGIN_HEADINGS) is not None
    )
    table, top = next(headers, (tables[0], -1))
    header = table.rows[top] if top >= 0 else ["login"]
    place = column(header, *LOGIN_HEADINGS)
    whole = column(header, "name", "full name", "student")
    parts = (
        [column(header, "first name"), column(header, "last name")] if whole is None else [whole]
    )
    names = {}
    for number, row in enumerate(table.rows[top + 1 :], top + 2):
        login = cell(row, place).lower()  # As JupyterHub does.
        if login and row != header:
            if not LOGIN.fullmatch(login) or (top < 0 and any(map(str.strip, row[1:]))):
                raise UserError(
                    f"Row {number} of {path} is not a login: {','.join(row)[:60]!r}. "
                    "Give one login on each line, or a table with a column headed `login`."
                )
            names[login] = " ".join(cell(row, part) for part in parts if part != place).strip()
    if not names:
        raise UserError(f"{path} lists no students. Give one login on each line.")
    return names


def refusals(logins: list[str]) -> dict[str, str]:
    """Why each login that cannot be admitted cannot."""
    shadow = (line.split(":") for line in Path("/etc/shadow").read_text().splitlines())
    no_password = {fields[0] for fields in shadow if fields[1:2] == [""]}
    found, holders = {}, dict[int, str]()
    for login in logins:
        try:
            account = pwd.getpwnam(login)
        except KeyError:
            found[login] = f"there is no such account. Make it with `adduser {login}`"
            continue
        home = Path(account.pw_dir)
        if account.pw_uid < ORDINARY_UIDS_FROM or account.pw_uid == NOBODY:
            found[login] = "it is a system account. Use an ordinary one"
        elif (holder := holders.setdefault(account.pw_uid, login)) != login:
            found[login] = f"it is the same account as {holder}. Give each their own"
        elif not home.is_dir() or home.stat().st_uid != account.pw_uid:
            found[login] = f"it has no home of its own. Run `mkhomedir_helper {login}`"
        elif login in no_password:
            found[login] = f"its password is empty. Set one with `passwd {login}`"
    return found
