"""Opens pages in headless Chromium, and uses them as a reader does."""

import html
import json
import re
import shutil
import unittest
from typing import Any

from harness import Record
from program import SAMPLE, CommandTest, case, region

CHROMIUM = shutil.which("chromium") or ""

# A click goes to whatever the browser has drawn at the middle of an element.
PROBE = """<script type="module">
const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
const texts = selector => all(selector).map(element => element.textContent);
const named = (selector, text) => all(selector).find(e => e.textContent.startsWith(text));
const width = element => element.getBoundingClientRect().width;
const click = element => {
  element.scrollIntoView({block: 'center'});
  const box = element.getBoundingClientRect();
  document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).click();
};
const seen = [];
%s;
document.body.dataset.seen = JSON.stringify(seen);
</script>"""

TREE = {"region_summary": {"elapsed_seconds": 10, "outside_seconds": 2}, "regions": [
    region("solve", 6, self_seconds=2.1), region("solve/pack", 0.9, self_seconds=0.9),
    region("solve/factor", 3, self_seconds=3), region("write", 2, self_seconds=2)]}


@unittest.skipUnless(CHROMIUM, "chromium is not installed")
class PageTest(CommandTest):
    def look(self, script: str, *arguments: str, width: int = 1200, status: int = 0) -> list[Any]:
        """Returns what the script puts in `seen`. Any message on the console is a failure."""
        page = self.flopwatch(*arguments, "--html", "-", status=status, PATH="/nowhere").stdout
        (self.folder / "page.html").write_text(page + PROBE % script, encoding="utf-8")
        done = self.run_program(
            CHROMIUM, "--headless", "--no-sandbox", "--disable-gpu", "--enable-logging=stderr",
            "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={self.folder}/browser", f"--window-size={width},900", "--dump-dom",
            (self.folder / "page.html").as_uri())
        self.assertNotIn(":CONSOLE", done.stderr)
        return json.loads(html.unescape(re.findall('data-seen="([^"]*)"', done.stdout)[0]))

    def test_every_kind_of_record_is_drawn_and_fits_a_narrow_window(self) -> None:
        headings, panels, marks, overflow = self.look("""seen.push(texts('h2'),
            all('.panel svg').length, texts('.panel:only-of-type g path').filter(Boolean),
            document.documentElement.scrollWidth - document.documentElement.clientWidth)""",
                                                      "report", SAMPLE, width=500)
        self.assertLessEqual({"Time by region", "Across the ranks", "Speed against size",
                              "Roofline", "Sustained rate", "Cases", "Regions"}, set(headings))
        self.assertEqual((panels, overflow), (5, 0))
        self.assertIn("dgemm, cuda: 61084 at 8192", marks)

    def test_a_click_zooms_and_another_zooms_out(self) -> None:
        key, *views = self.look("""
            const shares = () => Object.fromEntries(all('.icicle button').map(frame =>
              [frame.firstChild.data.trim(),
               Math.round(100 * width(frame) / frame.parentNode.clientWidth)]));
            seen.push(texts('.answer .key li'), shares());
            for (const name of ['solve', 'the run']) {
              click(named('.icicle button', name));
              seen.push(shares());
            }""", "report", self.write("run.json", **TREE))
        self.assertEqual(key, ["30.0% factor", "21.0% solve", "20.0% write", "9.0% pack",
                               "20.0% (outside regions)"])
        whole = {"the run": 100, "solve": 60, "factor": 30, "pack": 9, "write": 20,
                 "(outside regions)": 20}
        self.assertEqual(views, [whole, {"the run": 100, "solve": 100, "factor": 50, "pack": 15},
                                 whole])

    def test_a_tree_sorts_among_siblings_folds_and_filters(self) -> None:
        views = self.look("""
            const table = document.querySelector('table'), filter = document.querySelector('input');
            const note = () => seen.push([...table.tBodies[0].rows].map(row => row.cells[0].title)
                                           .filter(name => name[0] != '(').join(' '));
            const total = named('th', 'total');
            for (const target of [total, total, named('td', 'solve')]) {
              click(target);
              note();
            }
            filter.value = 'PACK';
            filter.dispatchEvent(new Event('input'));
            note()""", "report", self.write("run.json", **TREE))
        self.assertEqual(views, ["solve factor pack write", "write solve pack factor",
                                 "write solve", "solve pack"])

    def test_the_answer_names_the_uneven_region_and_its_rank(self) -> None:
        for rank, seconds in enumerate((1, 4, 1)):
            self.write(f"ranks/{rank}.json", run={"rank": rank, "ranks": 3},
                       regions=[region("even", 8), region("halo", seconds)])
        sentences, places = self.look("""seen.push(texts('.answer p'), all('.ranges b').map(dot =>
            dot.style.left))""", "report", "ranks")
        self.assertEqual(sentences, ["The ranks differ most in halo: rank 1 spent 4.000 s there, "
                                     "100.0% above the mean of 2.000 s."])
        self.assertEqual(places, ["100%", "25%"])

    def test_the_heaviest_parts_give_their_distance_from_the_roof(self) -> None:
        def calls(name: str, seconds: float, flops: float, bytes: float) -> Record:
            return case(name, seconds, routine=name, calls=1, total_seconds=seconds, flops=flops,
                        bytes=bytes, gflops=flops / seconds / 1e9)

        counted = {"launches": 4, "seconds": 3, "fp64_flops": 3e12, "bytes": 6e12,
                   "roof_seconds": 1.5}
        run = self.write(
            "run.json", run={"wall_seconds": 10},
            cases=[calls("dgemm", 4, 120e9, 4e9), calls("daxpy", 2, 2e9, 16e9),
                   calls("ddot", 1, 1e9, 1e9)],
            gpu={"counting": {"passes": 1, "roofs": {"fp64_gflops": 3e4, "gbytes_per_second": 4e3}},
                 "kernels": [{"name": "relax", "symbol": "relax", "launches": 4, "seconds": 3,
                              "counted": counted}]})
        parts, key = self.look("seen.push(texts('.heaviest :is(h3, b)'), texts('figure li'))",
                               "report", run, "--peak", "100,10")
        self.assertEqual(parts, ["dgemm", "30.0% of the arithmetic roof",
                                 "relax", "50.0% of the memory roof",
                                 "daxpy", "80.0% of the memory roof"])
        self.assertIn("relax, 3.000 s", key)

    def test_odd_names_stay_text(self) -> None:
        name = "</script><img src=x onerror=alert(1)>\"'&lt;%s<!--é"
        timed = {"calls": 1, "total_seconds": 1, "self_seconds": 1}
        run = self.write(
            "run.json", machine={"host": name}, run={"program": name, "notes": [name]},
            region_summary={"elapsed_seconds": 1},
            regions=[{"path": [name], **timed, "ranks": 2, "rank_max_seconds": 1}],
            cases=[case(name, 1, flops=1e9, bytes=1e9, gflops=1, peak_gflops=2,
                        peak_gbytes_per_second=2)])
        places = ["h1", "header p", ".warning", ".answer .key li", ".heaviest h3", ".icicle button",
                  ".ranges span", "figure li", "td", "dd"]
        found, images = self.look(f"""seen.push({json.dumps(places)}.map(texts),
            document.images.length)""", "report", run)
        self.assertEqual(images, 0)
        for place, texts in zip(places, found):
            self.assertTrue(any(name in text for text in texts), (place, texts))

    def test_a_comparison_draws_each_ratio_and_its_interval(self) -> None:
        for run in range(8):
            for side, slow in (("base", 1), ("new", 2)):
                self.write(f"{side}/{run}.json", cases=[case("steady", 1 + run / 1000),
                                                        case("<b>slow", slow + run / 100)])
        headline, names, labels, marks = self.look("""seen.push(texts('.answer h2'),
            texts('.ranges span[title]'), texts('.ranges > small'), all('.ranges div').map(track =>
              [track.firstChild.style.left, track.lastChild.style.left].map(parseFloat)))""",
                                                   "compare", "base", "new", status=1)
        self.assertEqual((headline, names), (["Something is slower"], ["<b>slow", "steady"]))
        self.assertRegex(labels[-2], r"^1\.9\d\d \(1\.\d+ to [12]\.\d+\)$")
        self.assertTrue(50 < marks[0][0] < marks[0][1] < 100, marks)
        self.assertEqual(marks[1][1], 50)
