import os
from pathlib import Path

from harness import run
from program import CommandTest, case


class GateTest(CommandTest):
    def run_tool(self, *words: str) -> tuple[bool, str]:
        done = run(*words, cwd=self.folder)
        return done.returncode == 0, done.stdout + done.stderr

    def test_perf_fails_on_a_regression_and_stays_out_of_the_ordinary_run(self) -> None:
        cmake = os.environ["CMAKE_COMMAND"]

        def build(target: str, seconds: float) -> tuple[bool, str]:
            self.write("my build/times.json", cases=[case("x", seconds)])
            return self.run_tool(cmake, "--build", "my build", "--target", target)

        project = str(Path(__file__).parent / "gate")
        self.assertTrue(*self.run_tool(cmake, project, "-B", "my build"))
        for target, seconds, passes, expected in (
                ("perf", 1, False, "no baseline"), ("baseline", 1, True, "Recorded 9 runs"),
                ("perf", 1.1, True, "1 same"), ("perf", 1.3, False, "1 slower")):
            passed, output = build(target, seconds)
            self.assertEqual(passed, passes, output)
            self.assertIn(expected, output)
        self.assertIn("No tests were found", build("test", 1.3)[1])
