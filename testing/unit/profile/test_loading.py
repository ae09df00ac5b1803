"""Libraries that are loaded while the program runs. Each mock's results say which one it is."""
import unittest
from pathlib import Path

from profiling import SANITIZED, Profile, ProfileTest, program

LOADER = program("loader_program")


def calls_by_library(profile: Profile) -> dict[str, int]:
    counts: dict[str, int] = {}
    for case in profile.cases:
        name = Path(case["library_version"]).name
        counts[name] = counts.get(name, 0) + case["calls"]
    return counts


class Loading(ProfileTest):
    def load(self, *words: str, **variables: str) -> Profile:
        # A sanitizer's dlopen() loses the caller's run path.
        return self.unchanged(LOADER, *(program(word) if SANITIZED and ".so" in word else word
                                        for word in words), **variables)

    def test_a_program_finds_no_routine_that_it_lacks(self) -> None:
        self.assertEqual(self.load().stdout, "found 0 0 1\n")

    def test_each_plugin_keeps_its_own_library(self) -> None:
        for mode in "lazy", "now":
            profile = self.load(mode, "libplugin1.so", "libplugin2.so", "libplugin3.so")
            self.assertIn("constructor 1.25\n2.25 3.25\n", profile.stdout)
            self.assertEqual(profile.calls(), {"ddot n=1": 3, "ddot n=2": 3, "ddot n=3": 3})
            self.assertEqual(calls_by_library(profile),
                             {f"libmock_blas{number}.so": 3 for number in (1, 2, 3)})

    def test_a_global_library_comes_first(self) -> None:
        profile = self.load("global", "libmock_blas2.so", "lazy", "libplugin1.so")
        self.assertEqual(calls_by_library(profile), {"libmock_blas2.so": 4})

    @unittest.skipIf(SANITIZED, "a sanitizer refuses RTLD_DEEPBIND")
    def test_unless_the_plugin_binds_deeply(self) -> None:
        profile = self.load("global", "libmock_blas2.so", "deep", "libplugin1.so")
        self.assertEqual(calls_by_library(profile), {"libmock_blas2.so": 1, "libmock_blas1.so": 3})

    def test_a_plugin_gets_the_library_of_what_loaded_it(self) -> None:
        profile = self.load("libplugin_bundle.so")
        self.assertEqual(calls_by_library(profile), {"libmock_blas2.so": 3})

    def test_routines_found_with_dlsym(self) -> None:
        profile = self.load("libmock_blas1.so", "libmock_blas2.so", "libmock_blas1.so")
        self.assertEqual(calls_by_library(profile), {"libmock_blas1.so": 2, "libmock_blas2.so": 1})

    def test_plugins_that_take_each_others_place(self) -> None:
        profile = self.load("closing", *["libplugin1.so", "libplugin3.so", "libplugin2.so"] * 5)
        self.assertEqual(profile.stdout.count("constructor"), 15)
        self.assertEqual(calls_by_library(profile),
                         {f"libmock_blas{number}.so": 15 for number in (1, 2, 3)})

    def test_a_plugin_with_its_own_flopwatch_may_be_closed(self) -> None:
        # The library frees nothing at its end, since other threads may still be in a region.
        profile = self.load("closing", "libtimed_plugin.so", "libmock_blas2.so",
                            ASAN_OPTIONS="detect_leaks=0")
        self.assertEqual(calls_by_library(profile), {"libmock_blas1.so": 2, "libmock_blas2.so": 1})
