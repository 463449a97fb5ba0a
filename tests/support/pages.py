"""Pages and their forms as a browser would read and send them."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup

from tests.support.helpers import text_of


def fields_of(form):
    fields = {}
    for field in form.select("input[name]:not([type=file]), select[name], textarea[name]"):
        if field.has_attr("form"):
            continue
        values = fields.setdefault(field["name"], [])
        if field.name == "select":
            values.append((field.select_one("[selected]") or field.option)["value"])
        elif field.name == "textarea":
            values.append(field.text.removeprefix("\n").replace("\n", "\r\n"))
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            values.append(field.get("value", "on" if field.get("type") == "checkbox" else ""))
    return fields


def words_in(element):
    return " ".join(element.get_text(" ").split())


class Page:
    """It stays as it was drawn, so using it again is a second tap, or Back, or an old tab."""

    def __init__(self, client, url, response=None):
        self.client, self.response = client, response or client.get(url, follow=True)
        for hop, _ in getattr(self.response, "redirect_chain", ()):
            url = urljoin(url, hop)
        self.url, self.status = url, self.response.status_code
        self.soup = BeautifulSoup(self.response.content, "html.parser")
        self.text = text_of(self.response)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.url} ({self.status}): {self.text}"

    @property
    def messages(self):
        return [words_in(message) for message in self.soup.select(".message[role=status] p")]

    def find(self, selector, label):
        found = [each for each in self.soup.select(selector) if label in words_in(each)]
        assert found, f"No “{label}” on {self}"
        return found[0]

    def follow(self, label):
        return Page(self.client, urljoin(self.url, self.find("a", label)["href"]))

    def request(self, label, **typed):
        """The address and the fields that this button would send."""
        button = self.find("button", label)
        form = (
            self.soup.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        # A field can belong to a form that it does not stand in.
        for field in self.soup.select(f"select[form={form['id']}]") if form.get("id") else ():
            typed = {field["name"]: field.option["value"]} | typed
        own = {button["name"]: button["value"]} if button.get("name") else {}
        action = button.get("formaction") or form.get("action") or self.url
        return urljoin(self.url, action).partition("#")[0], fields_of(form) | own | typed

    def tap(self, label, **typed):
        url, fields = self.request(label, **typed)
        return Page(self.client, url, self.client.post(url, fields, follow=True))

    def confirm(self, label):
        """Tick “That is right”, and tap."""
        return self.tap(label, sure=self.soup.select_one("[name=sure][type=checkbox]")["value"])

    def value(self, name):
        return [v for form in self.soup.select("form") for v in fields_of(form).get(name, [])]
