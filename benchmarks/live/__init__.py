"""Live pages and an idle site, measured on the real `bin/serve`."""
