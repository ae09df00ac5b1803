"""Transforms by FFTW."""
import math

from building import CC, CompiledTest
from profiling import Profile, foreign


def executed(profile: Profile) -> dict[str, int]:
    return {name: calls for name, calls in profile.calls().items() if "_plan" not in name}


@foreign
class Fftw(CompiledTest):
    def test_plans_give_executions_their_shapes(self) -> None:
        profile = self.unchanged(self.build(CC, "transforms.c", "-lfftw3", "-lfftw3f", "-pthread"))
        shapes = [shape.replace("*", "plan=estimate") for shape in (
            "zfft m=16 n=8 k=4 *", "drfft m=10 n=6 k=1 *", "dirfft m=128 n=1 k=1 *",
            "dfft_r2r m=20 n=1 k=1", "zfft m=5 n=4 k=6 * rank=4",
            "zfft m=32 n=1 k=1 batch=7 * layout=interleaved", "zfft m=9 n=3 k=1 batch=5 *",
            "zfft m=11 n=1 k=1 batch=2", "cfft m=256 n=1 k=1 * place=in")]
        self.assertEqual(executed(profile), {
            **dict.fromkeys(shapes, 1), "zfft m=64 n=1 k=1 plan=estimate place=in": 300})
        for shape in shapes:
            plan = profile.case(shape.replace(" ", "_plan ", 1))
            self.assertEqual((plan["calls"], plan["gflops"], plan["library"]), (1, None, "FFTW"))
        for shape, flops in [(shapes[0], 5 * 512 * 9), (shapes[2], 2.5 * 128 * 7),
                             (shapes[4], 5 * 120 * math.log2(120)), (shapes[5], 7 * 5 * 32 * 5)]:
            case = profile.case(shape)
            self.assertEqual(case["flops"], round(flops), shape)
            self.assertAlmostEqual(case["gflops"] * case["seconds"] * 1e9 / case["flops"], 1, 5)
        self.assertIsNone(profile.case(shapes[3])["gflops"])

    def test_brief_calls_are_all_counted_and_have_their_time(self) -> None:
        profile = Profile(self.build(CC, "brief_transforms.c", "-lfftw3"))
        [name] = executed(profile)
        case, seconds = profile.case(name), float(profile.stdout)
        self.assertEqual((case["calls"], case.get("untimed_calls", 0)), (2000000, 0))
        self.assert_between(case["total_seconds"], 0.7 * seconds, 1.15 * seconds)

    def test_fortran_gives_the_same_shapes(self) -> None:
        profile = self.unchanged(self.build("gfortran", "transforms.f90", "-I/usr/include",
                                            "-lfftw3", "-lfftw3f"))
        self.assertEqual(executed(profile), {
            "zfft m=16 n=8 k=4 plan=estimate": 2,
            "zfft m=16 n=8 k=1 batch=2 incx=2 plan=estimate": 1,
            "zfft m=16 n=1 k=1 batch=32 plan=estimate": 1, "srfft m=10 n=6 k=1 plan=estimate": 1})
