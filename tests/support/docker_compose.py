"""Helpers for tests of the site as the separate processes of docker-compose.yml."""

import sys

import yaml

from tests.support.http_visitor import Visitor
from tests.support.players import PASSWORD
from tests.support.server import ROOT


def signed_in(site, name):
    """Create a player on the site, and return a `Visitor` signed in as them."""
    site.manage("create_player", name, "--email", f"{name}@example.com", "--password", PASSWORD)
    visitor = Visitor(site)
    visitor.send("/accounts/login/", login=name, password=PASSWORD)
    return visitor


def wait_for_link(smtp, link):
    return smtp.wait_for(lambda mail: link in mail.get_body("plain").get_content(), timeout=60)


def compose_command(service):
    """Return the command of a service in docker-compose.yml, changed to run on loopback."""
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    program, *arguments = compose["services"][service]["command"]
    on_loopback = [argument.replace("0.0.0.0", "127.0.0.1") for argument in arguments]
    return [sys.executable, "-m", {"buttonmen": "buttonmen_site"}[program], *on_loopback]
