import io
import zipfile

import pytest

from houserule.armies import containers
from houserule.engine.errors import HouseruleError

XML = '<?xml version="1.0" encoding="UTF-8"?><catalogue xmlns="urn:x" name="Jäger"><profile/></catalogue>'


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for number, member in enumerate(members):
            archive.writestr(f"{number}.cat", member)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "a.catz").write_bytes(content)
        return containers.read_xml(tmp_path / "a.catz")

    return read


@pytest.mark.parametrize(
    "content",
    [XML.encode(), XML.encode("utf-16"), XML.encode("cp1252"), b"\n" + XML.encode(), zipped(XML)],
    ids=["utf-8", "utf-16", "windows", "blank-line", "zipped"],
)
def test_the_content_decides_how_a_file_is_opened(read, content):
    root = read(content)
    assert (root.tag, root.get("name"), root[0].tag) == ("catalogue", "Jäger", "profile")


REFUSED = {
    "not a whole XML": XML.encode()[:-20],
    "no element": b"",
    "damaged": zipped(XML)[:-30],
    "holds 2 files": zipped(XML, XML),
    "unusual way": zipped(XML, method=zipfile.ZIP_BZIP2),
    "unzips to over the limit of 20 MB": zipped(b" " * (containers.MOST_XML_BYTES + 1)),
    "entities": b'<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>',
    "100 deep": b"<a>" * 101 + b"</a>" * 101,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(read, cause):
    with pytest.raises(HouseruleError, match=f"a.catz.*{cause}"):
        read(REFUSED[cause])


def test_too_many_elements_are_refused(read, monkeypatch):
    monkeypatch.setattr(containers, "MOST_ELEMENTS", 10)
    with pytest.raises(HouseruleError, match="limit of 10 elements"):
        read(b"<a>" + b"<b/>" * 10 + b"</a>")
