"""Waiting for a player's mail, and finding the link in it."""

import re


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


def link_in(mail):
    return re.search(r"https?://\S+", text_of(mail))[0]


def mail_to(smtp, person, words):
    return smtp.wait_for(lambda mail: mail["To"] == person.email and words in text_of(mail))
