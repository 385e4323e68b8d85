"""Reading the console's HTML as a person would."""

import re
from html.parser import HTMLParser

from markupsafe import Markup


def words(response):
    return Markup(response.text).striptags()


def listed(response):
    """The ids of the alerts on a worklist, in order."""
    return [int(number) for number in re.findall(r'<li id="alert-(\d+)"', response.text)]


def rows(response):
    """The words of each row in the ward list."""
    return [Markup(row).striptags() for row in re.findall(r"<tr>.*?</tr>", response.text, re.DOTALL)[1:]]


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select, self._textarea = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self._select] = attrs["value"]
        elif tag == "textarea":
            self._textarea = attrs["name"]
            self.values[self._textarea] = ""

    def handle_endtag(self, tag):
        self._textarea = None

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea] += data


def fields(response):
    """What a browser would send if the page's forms were submitted untouched."""
    parser = _Fields()
    parser.feed(response.text)
    return parser.values


def fault(response, name):
    """What is said beside a field."""
    found = re.search(rf'<p class="fault" id="{name}-fault">(.*?)</p>', response.text)
    return found and Markup(found[1]).striptags().removeprefix("Error: ")


def send(client, path, **typed):
    """Open a form, change some fields, and submit it."""
    return client.submit(path, **fields(client.get(path)) | typed)
