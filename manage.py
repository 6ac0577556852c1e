#!/usr/bin/env python3
"""Django's management commands. `bin/manage` runs this inside `.venv`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "buttonmen_site.settings")
    execute_from_command_line(sys.argv)
