"""Run the `buttonmen` command as `python -m buttonmen_site`."""

from buttonmen_site.cli import main

main()
