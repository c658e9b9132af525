"""Writes the workbook in which LibreOffice has computed every function that the evaluator knows.

Usage: python oracles/function_workbook.py

It replaces crates/sheets/tests/fixtures/functions.xlsx, and needs what libreoffice_formulas.py does.
"""

import datetime
import random
import subprocess
import tempfile
from pathlib import Path

from openpyxl import Workbook

from libreoffice_formulas import BANDS, GRAMMAR, expand, loose_mark, mark

ROWS = 8
FIRST_FORMULA_COLUMN = 15
# Column I holds errors and numbers, and J dates. LibreOffice and Excel agree on all of these.
WITH_ERRORS_AND_DATES = """SUM(B#:I#) COUNT(B#:J#) COUNTA(B#:J#) IFERROR(I#*2,-1) ISERR(I#) ISNA(I#) _xlfn.IFNA(I#,0)
    MAX(I#,1) IF(B#>50,I#,0) CHOOSE(2,I#,B#) COUNTIF(B#:J#,">50") J#+1 J#-$J$2 MAX(J#,$J$2) INT(J#/7) N(J#) ISNUMBER(J#)
    IF(J#>$J$3,1,0) B#/0 NA() TRUE() FALSE() SUMPRODUCT(IFERROR(LARGE(E#:H#,{1,2,3,4}),0))
    SUMPRODUCT(B#:D#*{1,2,3})""".split()


def main() -> None:
    rng, book = random.Random(1), Workbook()
    sheet = book.active
    templates = [template for kind in ("n", "test", "risky") for template in GRAMMAR[kind]]
    formulas = [expand(template, 0, rng) for template in templates] + WITH_ERRORS_AND_DATES
    for row in range(2, ROWS + 2):
        day = datetime.date(2027, 1, 1) + datetime.timedelta(days=rng.randrange(300))
        marks = [*(mark(rng) for _ in range(3)), *(loose_mark(rng) for _ in range(4))]
        for column, value in enumerate([*marks, ["=1/0", "=NA()", 7][row % 3], day], 2):
            sheet.cell(row, column, value)
        for column, formula in enumerate(formulas, FIRST_FORMULA_COLUMN):
            sheet.cell(row, column, "=" + formula.replace("#", str(row))).number_format = "0.000"
    for row, (start, value) in enumerate(BANDS, 2):
        sheet[f"L{row}"], sheet[f"M{row}"] = start, value

    fixtures = Path(__file__).resolve().parent.parent / "crates/sheets/tests/fixtures"
    with tempfile.TemporaryDirectory() as scratch:
        book.save(Path(scratch) / "functions.xlsx")
        profile = f"-env:UserInstallation={(Path(scratch) / 'profile').as_uri()}"
        convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", str(fixtures)]
        subprocess.run([*convert, "functions.xlsx"], cwd=scratch, check=True, capture_output=True)


if __name__ == "__main__":
    main()
