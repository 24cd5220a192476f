"""What the tests of users' tables share."""

from runs import CASES, REPO

SCORING = CASES / "scoring"
RESULTS = ["--results", str(REPO / "tests" / "formats" / "1")]
FAULTY_NUMBERS = ["l", "0.4x", "?", "#N/A", "-", "inf", "about 0.4"]
