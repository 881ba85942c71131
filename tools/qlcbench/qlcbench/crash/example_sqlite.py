# SPDX-License-Identifier: GPL-2.0
"""Commits rows to SQLite in WAL mode, one to a transaction.

    example_sqlite.py run FULL|OFF
    example_sqlite.py check
"""

import os
import sqlite3
import sys

PROMISES = os.environ["QLCBENCH_PROMISES"]
ROWS = 40


def run(db: sqlite3.Connection, synchronous: str) -> None:
    db.execute(f"PRAGMA synchronous = {synchronous}")
    db.execute("PRAGMA journal_mode = WAL")
    # Checkpoints are where a cut is most dangerous, so have many.
    db.execute("PRAGMA wal_autocheckpoint = 30")
    db.execute("CREATE TABLE item (id INTEGER PRIMARY KEY, data BLOB)")
    for row in range(ROWS):
        db.execute("INSERT INTO item VALUES (?, randomblob(9000))", (row,))
        with open(PROMISES, "ab") as promises:
            promises.write(b"%d\n" % row)


def check(db: sqlite3.Connection) -> None:
    verdict, = db.execute("PRAGMA integrity_check").fetchone()
    if verdict != "ok":
        sys.exit(f"the database is corrupt: {verdict}")
    with open(PROMISES, "rb") as promises:
        lost = set(map(int, promises))
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'item'").fetchone():
        lost -= {row for row, in db.execute("SELECT id FROM item")}
    if lost:
        sys.exit(f"{len(lost)} committed rows are lost, from row {min(lost)}")


if __name__ == "__main__":
    connection = sqlite3.connect("items.db", isolation_level=None)
    if sys.argv[1] == "run":
        run(connection, sys.argv[2])
    else:
        check(connection)
    connection.close()
