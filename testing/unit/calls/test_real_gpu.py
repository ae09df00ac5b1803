"""cuFFT, math modes and NVTX on a GPU."""
from harness import NO_GPU, skip_without_gpu
from profiling import Profile, ProfileTest, program

LARGE = "zfft m=512 n=256 k=128 place=in"


class RealGpu(ProfileTest):
    profile: Profile

    @classmethod
    def setUpClass(cls) -> None:
        cls.profile = Profile(program("cufft_program"))
        if cls.profile.status == NO_GPU:
            skip_without_gpu()
        assert cls.profile.status == 0, cls.profile.stderr

    def test_transforms_have_their_plans_shapes(self) -> None:
        self.assert_gpu_calls(self.profile, {
            LARGE: 21, "srfft m=1024 n=1 k=1 batch=6": 1, "dirfft m=64 n=16 k=1 batch=3": 1,
            "cfft m=512 n=1 k=1 batch=9": 1, "sgemm m=64 n=64 k=64": 1, "sgetrf m=64 n=64": 1})
        self.assertEqual(self.profile.case("zfft_plan m=512 n=256 k=128")["backend"], "cpu")

    def test_a_transforms_time_is_that_of_the_programs_events(self) -> None:
        seconds = float(self.profile.stdout.split()[0])
        self.assert_between(self.profile.case(LARGE)["seconds"], 0.9 * seconds, 1.05 * seconds)

    def test_math_modes(self) -> None:
        self.assertEqual(self.profile.case("sgemm m=64 n=64 k=64")["math_mode"], "FP16")
        self.assertEqual(self.profile.case("sgetrf m=64 n=64").get("math_mode"),
                         "FP32 emulation" if "emulated" in self.profile.stdout else None)

    def test_ranges_have_the_work_that_they_launched(self) -> None:
        regions, seconds = self.profile.regions, 20 * float(self.profile.stdout.split()[0])
        self.assert_between(regions["transforms"]["gpu_seconds"], 0.9 * seconds, 1.05 * seconds)
        self.assertEqual(regions["transforms/zfft"]["calls"], 20)
        self.assertFalse(regions["wait"].get("gpu_seconds"))
