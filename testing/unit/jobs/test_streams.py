"""Programs that close, reuse or redirect stdout and stderr."""

import os
import subprocess

from harness import ProgramTest

STOPPED = os.environ["STOPPED"]


class Streams(ProgramTest):
    def test_a_stream_that_was_closed_at_the_start_is_never_written(self) -> None:
        for closed, output in (("2>&-", ""), ("2>&-", "/dev/stderr"), (">&-", "stdout")):
            self.run_program("sh", "-c", f'exec "$0" open_data open_region misuse {closed}',
                             STOPPED, FLOPWATCH_OUTPUT=output)
            self.assertEqual((os.listdir(self.folder), self.read("data")), (["data"], "DATA"))

    def test_a_reused_stderr_sends_the_report_to_a_file(self) -> None:
        self.run_program(STOPPED, "open_region", "close_stderr", "open_data", "misuse")
        self.assertEqual(self.read("data"), "DATA")
        (report,) = self.folder.glob("flopwatch.pid*.txt")
        self.assertIn("\nouter ", report.read_text())

    def test_a_reused_stdout_sends_the_report_to_stderr(self) -> None:
        done = self.run_program(STOPPED, "open_region", "close_stdout", "open_data",
                                FLOPWATCH_OUTPUT="stdout")
        self.assertEqual(self.read("data"), "DATA")
        self.assertIn("\nouter ", done.stderr)

    def test_a_redirected_stderr_is_followed(self) -> None:
        for step in ("reopen_stderr", "redirect_stderr"):
            self.run_program(STOPPED, "open_region", step, "misuse")
            self.assertRegex(self.read("log"), r"(?s)never begun.*\nouter ")
            os.remove(self.folder / "log")

    def test_a_warning_to_a_closed_pipe_does_not_kill_the_program(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(subprocess.call([STOPPED, "misuse"], stderr=writer), 0)
