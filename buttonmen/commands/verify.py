"""Check every roll of a finished game against the seed promised at its start."""

import argparse
import sys
from pathlib import Path

from buttonmen.commands import BAD_INPUT
from buttonmen.records.files import MAX_FILE_MB, read_record
from buttonmen.records.findings import Result
from buttonmen.records.record import Uncheckable
from buttonmen.records.verification import verify

MAX_PRINTED_FINDINGS = 20
EXIT_STATUSES = {Result.VERIFIED: 0, Result.MISMATCH: 1, Result.RETOLD: 3}


def configure(command: argparse.ArgumentParser) -> None:
    """Add this command's arguments to its parser."""
    command.description = __doc__
    command.epilog = (
        "The exit status is 0 if all is verified, 1 if the record does not match its seed, "
        "2 if it cannot be checked, and 3 if today's rules would tell a move differently."
    )
    command.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=f"the game as downloaded from its replay, up to {MAX_FILE_MB} MB",
    )


def run(options: argparse.Namespace) -> int:
    """Verify the file, print the findings and return the exit status."""
    try:
        record = read_record(options.file)
        report = verify(record)
    except Uncheckable as error:
        print(f"Cannot check {options.file}. {error}", file=sys.stderr)
        return BAD_INPUT
    print(report.headline)
    for finding in report.findings[:MAX_PRINTED_FINDINGS]:
        print("-", "".join(filter(str.isprintable, finding.text)))  # it may quote the file
    if unprinted := report.findings[MAX_PRINTED_FINDINGS:]:
        print(f"- And {len(unprinted):,} more.")
    print(report.meaning)
    print(f"Compare this seal with the one that the table showed at the start:\n{record.seal}")
    return EXIT_STATUSES[report.result]
