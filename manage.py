#!/usr/bin/env python3
"""Django's management commands. `bin/manage` runs this inside `.venv`."""

import sys

from buttonmen_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
