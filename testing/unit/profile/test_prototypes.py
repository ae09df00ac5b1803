"""The entries' argument lists, against the toolkit's headers and SciPy's declarations of LAPACK."""
import os
import re
import unittest
from pathlib import Path

from harness import run
from profiling import program

# What the header must say of an argument that the profiler reads.
DECLARATIONS = {
    "m": r"int\w* m$", "n": r"int\w* n$", "k": r"int\w* (k|nrhs)$", "batch": r"int\w* batch",
    "strideA": r"int\w* ldd?a$", "strideB": r"int\w* ldd?b$", "strideC": r"int\w* ldc$",
    "strideX": r"int\w* incx$", "strideY": r"int\w* incy$", "side": "SideMode", "uplo": "FillMode",
    "diag": "DiagType", "trans": "Operation_t", "transa": "Operation_t transa?$",
    "transb": "Operation_t transb", "jobz": "EigMode_t jobz", "jobvl": "EigMode_t jobvl",
    "jobvr": "EigMode_t jobvr", "jobu": "char jobu", "jobvt": "char jobvt",
    "type": r"cudaDataType (Atype|dataTypeA)", "compute": "ComputeType_t",
    "foundk": r"int \* ?meig$", "itype": "EigType_t"}

LAPACK = Path("/usr/lib/python3/dist-packages/scipy/linalg/cython_lapack.pxd")
LAPACKE = Path("/usr/include/lapacke.h")
LAPACK_DECLARATIONS = {
    "m": r"int \*m$", "n": r"int \*n$", "k": r"int \*(k|nrhs)$", "info": r"int \*info$",
    **{name: rf"int \*{name}$" for name in ("lwork", "lrwork", "liwork", "kl", "ku", "itype")},
    "foundk": r"int ?[*] ?m$",
    **{name: rf"char \*{name}$" for name in
       ("side", "uplo", "diag", "trans", "jobz", "jobvl", "jobvr", "jobu", "jobvt", "jobvs",
        "balanc", "range", "sort", "sense")}}


def prototypes() -> dict[str, list[str]]:
    folder = Path(os.environ["TEST_CUDA_HEADERS"])
    text = "".join((folder / name).read_text() for name in ("cublas_api.h", "cusolverDn.h"))
    text = " ".join(re.sub(r"(?s)/\*.*?\*/", "", text).split())
    return {name: [argument.strip() for argument in arguments.split(",")]
            for name, arguments in re.findall(r"WINAPI\s(\w+) ?\(([^()]*)\);", text.replace(
                "CUSOLVERAPI", "WINAPI"))}


class Prototypes(unittest.TestCase):
    @unittest.skipUnless(LAPACK.exists(), "needs the system's SciPy")
    def test_each_lapack_argument_is_where_the_profiler_looks(self) -> None:
        declared, checked = dict(re.findall(r"cdef void (\w+)\((.*)\)", LAPACK.read_text())), 0
        for line in run(program("list_entries"), "cpu").stdout.splitlines():
            symbol, *names = line.split()
            if symbol not in declared:
                continue
            absent = "-" if symbol[0] in "cz" else "+"
            names = [name.lstrip("+-") for name in names if name[0] != absent]
            arguments = declared[symbol].split(", ")
            self.assertEqual(len(names), len(arguments), symbol)
            for name, argument in zip(names, arguments):
                self.assertRegex(argument, LAPACK_DECLARATIONS.get(name, "."), symbol)
            checked += 1
        self.assertGreater(checked, 280)

    @unittest.skipUnless(LAPACKE.exists(), "needs LAPACKE's header")
    def test_each_lapacke_argument_is_where_the_profiler_looks(self) -> None:
        text, checked = " ".join(LAPACKE.read_text().split()), 0
        declared = dict(re.findall(r"LAPACKE_(\w+)_work ?\( ?([^()]*?) ?\) ?;", text))
        for line in run(program("list_entries"), "cpu").stdout.splitlines():
            symbol, *names = line.split()
            if symbol not in declared:
                continue
            absent = "-" if symbol[0] in "cz" else "+"
            words = [name.lstrip("+-") for name in names
                     if name[0] != absent and not name.startswith("real_")]
            layout, *arguments = [argument for argument in declared[symbol].split(", ")
                                  if not re.fullmatch(r"(float|double) \w+", argument)]
            self.assertEqual(layout, "int matrix_layout", symbol)
            self.assertGreaterEqual(len(words), len(arguments), symbol)
            for name, argument in zip(words, arguments):
                pattern = LAPACK_DECLARATIONS.get(name, ".") if name != "info" else "."
                self.assertRegex(argument, pattern.replace(r"\*", ""), symbol)
            checked += 1
        self.assertGreater(checked, 250)

    @unittest.skipUnless(os.environ.get("TEST_CUDA_HEADERS"), "needs the CUDA Toolkit")
    def test_each_gpu_argument_is_where_the_profiler_looks(self) -> None:
        declared, checked = prototypes(), 0
        for line in run(program("list_entries"), "gpu").stdout.splitlines():
            symbol, *names = line.split()
            for variant in {symbol, symbol + "_64"} & declared.keys():
                # A real number that goes by value is not one of the words.
                arguments = [argument for argument in declared[variant][1:]
                             if not re.fullmatch(r"(float|double) \w+", argument)]
                self.assertEqual(len(names), len(arguments), variant)
                for name, argument in zip(names, arguments):
                    self.assertRegex(argument, DECLARATIONS.get(name, "."), variant)
                checked += 1
        self.assertGreater(checked, 280)
