import re
import shutil
import unittest
from xml.etree import ElementTree

from program import SAMPLE, CommandTest, case, region, sized_case

needs_gnuplot = unittest.skipUnless(shutil.which("gnuplot"), "gnuplot is not installed")


class PlotTest(CommandTest):
    def curves(self, *arguments: str) -> list[list[list[float]]]:
        self.flopwatch("plot", *arguments, "-o", "plot.gp")
        blocks = re.findall(r"<< END\n(.*?)END\n", self.read("plot.gp"), re.DOTALL)
        return [[[float(word) for word in line.split()] for line in block.splitlines()]
                for block in blocks]

    def test_each_routine_back_end_and_file_has_a_curve_with_intervals(self) -> None:
        old = self.write("runs/old.json", cases=[
            sized_case("dgemm", 200, 40), sized_case("dgemm", 100, 10),
            sized_case("dgemm", 300, 99, status="failed"),
            sized_case("dgemm", 100, 50, backend="cuda"), sized_case("dgetrf", 100, 4)])
        new = self.write("runs/new.json", cases=[sized_case("dgemm", 100, 20)])
        self.assertEqual(self.curves(old, new),
                         [[[100, 10, 5, 20], [200, 40, 20, 80]], [[100, 50, 25, 100]],
                          [[100, 4, 2, 8]], [[100, 20, 10, 40]]])
        for label in ("dgemm, cpu, old", "dgemm, cuda, old", "dgetrf, cpu, old", "dgemm, cpu, new"):
            self.assertIn(f'"{label}"', self.read("plot.gp"))

    def legend(self) -> dict[str, tuple[str, str]]:
        """Each entry's colour and dash."""
        script = self.read("plot.gp")
        styles = re.findall(r"set style line \d+ lc rgb '(.*?)' .*?dt (\d+)", script)
        labels = re.findall(r'set label "(.*)" at .* left', script.split("unset border")[1])
        self.assertEqual(len(styles), len(labels))
        return dict(zip(labels, styles))

    def test_a_library_keeps_its_colour_whatever_the_options(self) -> None:
        for routines, panels in ((["dgemm"], 0), (["dgemm", "dsyrk", "dtrsm"], 6)):
            run = self.write("run.json", cases=[
                case(f"{routine} n=9{option}", 1, routine=routine, n=9, gflops=1, library=library)
                for routine in routines for option in ("", " side=R") for library in "AB"])
            self.curves(run)
            legend = self.legend()
            self.assertEqual(len({(label[-1], style[0]) for label, style in legend.items()}), 2)
            self.assertEqual(len({style[0] for style in legend.values()}), 2)
            self.assertEqual(len(set(legend.values())), len(legend))
            self.assertEqual(len(re.findall(r'label "d.* center', self.read("plot.gp"))), panels)

    def test_threads_are_named_where_libraries_differ_in_them(self) -> None:
        for threads, labels in ((4, ["A", "B"]), (1, ["A, 4 threads", "B, 1 thread"]),
                                (None, ["A, 4 threads", "B"])):
            self.curves(self.write("run.json", cases=[
                sized_case("dgemm", 9, 1, library="A", threads=4),
                sized_case("dgemm", 9, 1, library="B", threads=threads)]))
            self.assertEqual(list(self.legend()), [f"dgemm, {label}" for label in labels])

    def test_a_ratio_pairs_cases_with_the_baseline_s(self) -> None:
        run = self.write("run.json", cases=[
            sized_case("dgemm", n, gflops, library=library) for n, gflops, library in
            ((10, 8, "A+"), (20, 4, "A+"), (30, 1, "A+"), (20, 8, "A"), (10, 2, "A"))])
        self.assertEqual(self.curves(run, "--kind", "ratio"),
                         [[[10, 1, 1, 1], [20, 1, 1, 1]], [[10, 0.25, 0.0625, 1], [20, 2, 0.5, 8]]])
        self.assertEqual([point[1] for point in self.curves(run, "--baseline", "A")[0]], [4, 0.5])
        self.assertIn('"Speed-up over A"', self.read("plot.gp"))
        self.assertIn("not drawn: 1",
                      self.flopwatch("plot", run, "--kind", "ratio", "-o", "plot.gp").stderr)
        self.assert_refused("no entry", "plot", run, "--baseline", "C", "-o", "plot.gp")
        self.assert_refused("from two libraries", "plot", run, "--filter", "A$", "--kind", "ratio",
                            "-o", "plot.gp")

    def test_thread_counts_make_one_curve_from_one_file_or_several(self) -> None:
        cases = [sized_case("dgemm", 9, gflops, threads=threads)
                 for threads, gflops in ((4, 36), (1, 10), (2, 19))]
        apart = [self.write(f"{i}.json", cases=[one]) for i, one in enumerate(cases)]
        for files in ([self.write("run.json", cases=cases)], apart):
            self.assertEqual([[point[:2] for point in curve] for curve in self.curves(*files)],
                             [[[1, 10], [2, 19], [4, 36]], [[1, 10], [4, 40]]])

    def test_regions_scale_from_the_run_with_the_fewest_threads(self) -> None:
        files = [self.write(f"{threads}.json", regions=[region("io", 1), region("solve", seconds)],
                            run={"settings": [{"name": "OMP_NUM_THREADS", "value": str(threads)}]})
                 for threads, seconds in ((8, 4), (2, 12))]
        self.assertEqual([[point[:2] for point in curve] for curve in self.curves(*files)[:2]],
                         [[[2, 1], [8, 3]], [[2, 1], [8, 1]]])

    def test_regions_show_the_mean_and_range_of_ranks(self) -> None:
        for rank, seconds in enumerate((2, 6)):
            self.write(f"ranks/{rank}.json", regions=[
                region("step", 8, self_seconds=8 - seconds), region("write", 1, self_seconds=1),
                region("step/solve", seconds, self_seconds=seconds)])
        total, own = self.curves("ranks")
        self.assertEqual(sorted(total), [[1, 8, 8, 8], [2, 4, 2, 6], [3, 1, 1, 1]])
        self.assertEqual([bar[1] for bar in sorted(own)], [4, 4, 1])
        self.assertEqual(re.findall(r'"(step|solve|write)"', self.read("plot.gp")),
                         ["step", "solve", "write"])

    def test_the_heaviest_regions_are_kept_with_their_ancestors(self) -> None:
        old = self.write("old.json", regions=[region("all", 1)]
                         + [region(f"all/r{i}", i) for i in range(1, 101)])
        new = self.write("new.json", regions=[region("all", 2), region("all/fresh", 500)])
        self.assertEqual([[bar[1] for bar in bars] for bars in self.curves(old, new)],
                         [[1, *range(73, 101)], [2, 500]])
        self.assertEqual([bar[1] for bar in self.curves(old, "--filter", "r5$")[0]], [1, 5])

    def test_the_axis_follows_the_size_that_changes(self) -> None:
        run = self.write("run.json", cases=[
            case(f"dgemm m=900 n=900 k={k}", 1, routine="dgemm", m=900, n=900, k=k, gflops=k)
            for k in (8, 16)])
        self.assertEqual([point[0] for point in self.curves(run)[0]], [8, 16])
        self.assertIn('label "k"', self.read("plot.gp"))
        self.assertIn('"dgemm m=900 n=900"', self.read("plot.gp"))

    def test_tall_and_square_cases_are_separate_curves(self) -> None:
        run = self.write("run.json", cases=[
            case(f"qr m={m} n={n}", 1, routine="qr", m=m, n=n, gflops=1)
            for m in (100, 200) for n in (m, m // 10)])
        self.assertEqual([len(curve) for curve in self.curves(run)], [2, 2])

    def test_a_crowded_figure_says_what_it_leaves_out(self) -> None:
        run = self.write("run.json", cases=[sized_case("long", n, 1) for n in range(1, 3001)]
                         + [sized_case(f"r{i}", 5, 1) for i in range(60)])
        curves = self.curves(run)
        self.assertEqual((len(curves), len(curves[0]), curves[0][-1][0]), (48, 2000, 3000))
        self.assertIn("left out", self.flopwatch("plot", run, "-o", "plot.gp").stderr)

    def test_the_roof_bends_at_the_ridge(self) -> None:
        run = self.write("run.json", cases=[sized_case("dgemm", 100, 30, bytes=1e6)])
        roof, points = self.curves(run, "--kind", "roofline", "--peak", "400,50")
        self.assertEqual((points[0][:2], roof[1][:2]), ([2, 30], [8, 400]))
        self.assertEqual(roof[0][1], 50 * roof[0][0])

    def test_doubtful_rates_and_failed_cases_are_named(self) -> None:
        run = self.write("run.json", cases=[
            sized_case("dgeev", 9, 1, bytes=9, nominal_flops=True, lower_bound=True),
            sized_case("dgemm", 9, 1, bytes=9, status="failed")])
        for kind in ("rate", "roofline"):
            done = self.flopwatch("plot", run, "--kind", kind, "-o", "plot.gp")
            self.assertIn('"dgeev (nominal flops) (lower bound)"', self.read("plot.gp"))
            self.assertIn("not drawn: 1", done.stderr)

    def test_cases_without_a_size_are_counted(self) -> None:
        run = self.write("run.json", cases=[sized_case("dgemm", 9, 1), case("setup", 1)])
        self.assertIn("without a size, which are not drawn: 1",
                      self.flopwatch("plot", run, "-o", "plot.gp").stderr)

    def test_many_routines_do_not_crowd_out_the_roof(self) -> None:
        run = self.write("run.json", cases=[sized_case(f"r{i}", 9, 1, bytes=9) for i in range(60)])
        self.curves(run, "--kind", "roofline", "--peak", "400,50")
        self.assertIn("peak 400", self.read("plot.gp"))

    def test_a_lone_sustained_run_is_drawn_against_time(self) -> None:
        points = [{"at_seconds": t, "gflops": 60 - t, "power_watts": 700} for t in (1, 2)]
        sustained = sized_case("dgemm", 9, 60, sustained={"points": points})
        run = self.write("run.json", cases=[sustained])
        self.assertEqual([[point[:2] for point in curve] for curve in self.curves(run)],
                         [[[1, 59], [2, 58]], [[1, 700], [2, 700]]])

    def test_without_gnuplot_the_script_and_data_are_left(self) -> None:
        run = self.write("run.json", cases=[sized_case("dgemm", n, 10) for n in (1, 2)])
        done = self.flopwatch("plot", run, "-o", "speed.png", PATH="/nowhere")
        self.assertRegex(done.stderr, "gnuplot is not installed.*speed.gp")
        self.assertIn("2 10 5 20", self.read("speed.gp"))
        self.assertFalse((self.folder / "speed.png").exists())

    def test_bad_usage_is_refused(self) -> None:
        self.assert_refused("needs a results file and a picture", "plot", SAMPLE)
        self.assert_refused("ends in .png", "plot", SAMPLE, "-o", "speed.bmp")
        self.assert_refused("cannot write no/speed.png", "plot", SAMPLE, "-o", "no/speed.png")
        self.assert_refused("nothing to draw", "plot", self.write("none.json"), "-o", "speed.png")
        self.assert_refused("GFLOPS,GBYTES", "plot", SAMPLE, "--peak", "9", "-o", "speed.png")

    @needs_gnuplot
    def test_every_kind_is_drawn(self) -> None:
        for kind, name, start in (("rate", "a.png", b"\x89PNG"), ("roofline", "b.pdf", b"%PDF"),
                                  ("sustained", "c.SVG", b"<?xml")):
            done = self.flopwatch("plot", SAMPLE, "--kind", kind, "-o", name)
            self.assertNotIn("line ", done.stderr)
            self.assertTrue((self.folder / name).read_bytes().startswith(start))

    @needs_gnuplot
    def test_ratios_threads_and_regions_are_drawn(self) -> None:
        run = self.write("run.json", regions=[region("`solve`", 1, self_seconds=1, gpu_seconds=1)],
                         cases=[sized_case("dgemm", 9, count, threads=count) for count in (1, 2)])
        for kind, text in (("ratio", "over 1 thread"), ("threads", "perfect scaling"),
                           ("regions", "`solve`")):
            done = self.flopwatch("plot", run, "--kind", kind, "-o", "plot.svg")
            self.assertEqual(done.stderr, "")
            self.assertIn(text, self.read("plot.svg"))

    @needs_gnuplot
    def test_a_single_point_is_drawn(self) -> None:
        run = self.write("run.json", cases=[sized_case("dgemm", 100, 30, bytes=1e6)])
        for kind in ("rate", "roofline"):
            self.flopwatch("plot", run, "--kind", kind, "-o", "point.svg")
            self.assertIn("dgemm", self.read("point.svg"))

    @needs_gnuplot
    def test_names_run_no_commands(self) -> None:
        names = ["`touch${IFS}ran`", '";system("touch\tran");"', "';system('touch\nran')#\\",
                 "@GPVAL_PWD_a^2{/=9}", "<script>&é</text>"]
        run = self.write("run.json", cases=[sized_case(name, 9, 1) for name in names])
        self.flopwatch("plot", run, "--title", names[0], "-o", "|touch ran;.svg", PATH="/nowhere")
        self.run_program("gnuplot", "./|touch ran;.gp")
        self.assertFalse((self.folder / "ran").exists())
        shown = "".join(ElementTree.fromstring(self.read("|touch ran;.svg")).itertext())
        for name in names:
            self.assertIn(name.replace("\t", "\\x09").replace("\n", "\\x0a"), shown)
