"""Break a site of our own while people play on it, and check that nothing is lost."""

import argparse
import signal
import tempfile
from pathlib import Path

from tests.drill import faults
from tests.drill.sites import Default, Production

SET_UPS = {"production": Production, "default": Default}

parser = argparse.ArgumentParser(prog="bin/drill", description=__doc__)
parser.add_argument("--only", choices=SET_UPS, help="one set-up, in place of both")
parser.add_argument("--short", action="store_true", help="the form that the tests run")
options = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that what we started is stopped

findings = []
for name in [options.only] if options.only else SET_UPS:
    with tempfile.TemporaryDirectory(prefix="buttonmen-drill-") as folder:
        findings += faults.run(SET_UPS[name](Path(folder), is_long=not options.short))
if findings:
    raise SystemExit("The drill failed.")
print("The drill passed.")
