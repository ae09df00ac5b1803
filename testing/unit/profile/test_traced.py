"""The GPU's work in an unmodified program, on the fake driver and CUPTI."""

import signal

from profiling import Profile, ProfileTest, foreign, program


def traced(scenario: str, **variables: str) -> Profile:
    return Profile(program("traced_program"), scenario, **variables)


class Traced(ProfileTest):
    def assert_kernels(self, profile: Profile, launches: int, processes: int = 1) -> None:
        """Each process also launches an empty one, to load the kernel."""
        [kernel] = profile.file["gpu"]["kernels"]
        self.assertEqual((kernel["name"], kernel["launches"]), ("test_spin", launches + processes))
        self.assertAlmostEqual(kernel["seconds"], launches * 5e-3, delta=launches * 1e-4)

    def test_kernels_are_seen_without_any_library_call(self) -> None:
        profile = traced("kernels")
        self.assert_kernels(profile, 4)
        self.assertRegex(profile.stderr, r"(?s)GPU was busy for .*\ntest_spin +5 ")
        self.assertNotIn("no calls were intercepted", profile.stderr)

    def test_a_call_takes_as_long_as_its_own_kernels(self) -> None:
        profile = traced("calls")
        for size, calls in (20, 5), (1000, 2):
            case = profile.case(f"dgemm m={size} n={size} k={size}")
            self.assertEqual((case["calls"], case["method"]), (calls, "profiled"))
            self.assert_between(case["total_seconds"] / (calls * size * 1e-6), 0.98, 1.02)
        self.assertNotIn(">=", profile.stderr)

    def test_children_add_up(self) -> None:
        profile = traced("children")
        self.assert_kernels(profile, 12, processes=3)
        self.assertNotIn("not traced", profile.stderr)

    def test_a_killed_program_leaves_what_it_had_done(self) -> None:
        for scenario, number, launches in (("killed", signal.SIGKILL, 4),
                                           ("terminated", signal.SIGTERM, 5)):
            profile = traced(scenario)
            self.assertEqual(profile.status, -number)
            self.assert_kernels(profile, launches)
            self.assertIn("did not exit normally", profile.stderr)

    def test_the_programs_own_profiler_gets_cupti(self) -> None:
        for when in "later", "by_dlsym", "first":
            with self.subTest(when):
                profile = traced(f"own_profiler_{when}")
                self.assertEqual((profile.status, profile.stdout), (0, "subscribed 1\n"))
                self.assertIn("another tool is using CUPTI", profile.stderr)
                self.assertEqual([case["method"] for case in profile.cases], ["profiled events"])
                if when != "first":
                    self.assert_kernels(profile, 4)

    def test_cupti_is_left_alone_for_nsight_or_on_request(self) -> None:
        for variable in {"CUDA_INJECTION64_PATH": "libc.so.6"}, {"FLOPWATCH_GPU": "events"}:
            profile = traced("calls", **variable)
            self.assertNotIn("kernels", profile.file["gpu"])
            self.assertEqual(profile.stderr.count("was not traced, since"), 1)
            self.assertEqual({case["method"] for case in profile.cases}, {"profiled events"})

    def test_a_child_of_a_program_with_regions_is_traced(self) -> None:
        self.assert_kernels(traced("kernels", CUDA_INJECTION64_PATH="libflopwatch-start-1.so"), 4)

    @foreign
    def test_the_variable_that_ncu_refuses_is_not_set(self) -> None:
        self.assertNotIn("CUDA_INJECTION64_PATH", Profile("env").stdout)

    def test_dropped_records_are_counted(self) -> None:
        profile = traced("drops")
        self.assert_kernels(profile, 4, processes=0)
        self.assertRegex(profile.stderr, r"(?s)busy for at least .* records: up to [1-5]\.")

    def test_a_program_that_never_starts_cuda_is_not_traced(self) -> None:
        profile = traced("no_gpu_work")
        self.assertEqual((profile.stdout, profile.file.get("gpu")), ("subscribed 0\n", None))
