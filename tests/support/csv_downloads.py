"""Reading a CSV download in a test."""

import csv


def columns(client, url, *names):
    """Fetch a CSV file, and return the named columns of each row."""
    response = client.get(url)
    assert response["Content-Type"].startswith("text/csv")
    rows = csv.DictReader(response.content.decode("utf-8-sig").splitlines())
    return [tuple(row[name] for name in names) for row in rows]
