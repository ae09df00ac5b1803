"""Calls on the GPU, to a mock cuBLAS on the fake driver. Without CUPTI they are timed by events."""

from profiling import Profile, ProfileTest, program

DEVICE = program("device_program")


def gemm(size: int) -> str:
    return f"dgemm m={size} n={size} k={size} transb=T"


def untimed(case: dict) -> int:
    return case.get("untimed_calls", 0)


class Device(ProfileTest):
    def test_entries_types_and_math_modes(self) -> None:
        profile = self.unchanged(DEVICE, "entries")
        rest = "n=2 k=3 transa=T batch=50"
        self.assertEqual(profile.calls(), {
            f"bf16gemm m=11 {rest}": 1, f"sgemm m=12 {rest}": 1, f"tf32gemm m=13 {rest}": 1,
            "xgemm m=14 n=2 k=3 batch=50": 1, f"tf32gemm m=12 {rest}": 1, f"sgemm m=15 {rest}": 1,
            "daxpy n=5000000000 incy=2": 1, "zpotrf n=300 uplo=U": 1, f"sgemm m=17 {rest}": 1})
        self.assertEqual(profile.case(f"sgemm m=15 {rest}")["math_mode"], "FP32 emulation")
        self.assertEqual(profile.case(f"sgemm m=12 {rest}")["flops"], 2 * 12 * 2 * 3 * 50)
        self.assertEqual(profile.case("zpotrf n=300 uplo=U")["library"], "cuSOLVER")
        self.assertIsNone(profile.case(gemm(16), "failed")["gflops"])

    def test_the_environment_overrides_the_math_mode(self) -> None:
        def routines(override: str) -> dict[int, str]:
            cases = Profile(DEVICE, "entries", NVIDIA_TF32_OVERRIDE=override).cases
            return {case["m"]: case["routine"] for case in cases if case["m"] in (12, 13, 17)}

        self.assertEqual(routines("0"), {12: "sgemm", 13: "sgemm", 17: "sgemm"})
        self.assertEqual(routines("1"), {12: "tf32gemm", 13: "tf32gemm", 17: "sgemm"})
        [case] = Profile(DEVICE, "queued", CUBLAS_EMULATE_DOUBLE_PRECISION="1").cases
        self.assertEqual(case["math_mode"], "FP64 emulation")

    def test_calls_never_wait_and_the_first_is_apart(self) -> None:
        profile = self.unchanged(DEVICE, "queued")
        self.assertEqual(profile.stdout, "busy 1, waits 0\n")
        case = profile.case(gemm(1000))
        self.assertEqual((case["backend"], case["calls"], untimed(case)), ("cuda", 10, 0))
        self.assertAlmostEqual(case["first_seconds"], 41e-3, delta=1e-4)
        self.assertAlmostEqual(case["seconds"], 1e-3, delta=1e-5)
        self.assertAlmostEqual(case["gflops"], 2000, delta=20)
        self.assertEqual(case["method"], "profiled events")
        self.assertIn("was not traced, since libcupti", profile.stderr)

    def test_captured_calls_are_counted_and_not_timed(self) -> None:
        profile = self.unchanged(DEVICE, "captured")
        self.assertEqual(profile.stdout, "valid 1\n")
        self.assertEqual([(case["calls"], untimed(case), case["gflops"] is None)
                          for case in profile.cases], [(2, 1, False), (1, 1, True)])

    def test_two_devices(self) -> None:
        profile = self.unchanged(DEVICE, "two_devices")
        self.assertEqual([(case["device_index"], untimed(case)) for case in profile.cases],
                         [(1, 0), (0, 0)])

    def test_a_call_whose_end_was_not_seen_has_no_time(self) -> None:
        for scenario in "ends_abruptly", "faults":
            [case] = Profile(DEVICE, scenario).cases
            self.assertEqual((case["calls"], untimed(case), case["seconds"]), (1, 1, None))

    def test_a_device_reset_loses_only_the_call_that_was_unread(self) -> None:
        [case] = self.unchanged(DEVICE, "resets").cases
        self.assertEqual((case["calls"], untimed(case)), (3, 1))
        self.assertAlmostEqual(case["total_seconds"], 2e-3, delta=2e-5)

    def test_an_exit_from_a_worker_keeps_the_calls_of_all_threads(self) -> None:
        [case] = self.unchanged(DEVICE, "worker_exits", status=3).cases
        self.assertEqual((case["calls"], untimed(case)), (2, 0))
        self.assertAlmostEqual(case["total_seconds"], 2e-3, delta=2e-5)

    def test_a_fault_is_named(self) -> None:
        self.assertIn("CUDA_ERROR_", Profile(DEVICE, "faults").stderr)
