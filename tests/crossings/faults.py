"""Gathering what goes wrong in a run, so that one fault does not hide the next."""

import logging
import traceback

import pytest


class Faults:
    def __init__(self, run, world, caplog):
        self.run, self.world, self.caplog = run, world, caplog
        self._first_of_kind = {}

    def expect(self, holds, kind, detail=""):
        if not holds and kind not in self._first_of_kind:
            self._first_of_kind[kind] = f"FAULT in {self.run}: {kind}\n{detail}\nLast steps:\n{self.world.story()}"

    def expect_no_traceback(self):
        for record in self.caplog.records:
            if record.levelno >= logging.ERROR:
                trace = "".join(traceback.format_exception(record.exc_info[1], limit=-4)) if record.exc_info else ""
                self.expect(False, f"the bot logged an error: {record.msg}", f"{record.getMessage()}\n{trace}")
        self.caplog.clear()

    def __enter__(self):
        return self

    def __exit__(self, _, error, __):
        report = "\n\n".join(self._first_of_kind.values())
        if error:
            error.add_note(f"{report}\n\n{self.run} stopped after:\n{self.world.story()}")
        elif report:
            pytest.fail(report, pytrace=False)
